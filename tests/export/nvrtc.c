/* nvrtc FILE OPTION... prints the PTX that NVRTC makes of FILE, and its messages as errors. */
#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments)
{
    char source[4096];
    nvrtcProgram program;
    size_t bytes;
    snprintf(source, sizeof source, "#include \"%s\"\n", count > 1 ? arguments[1] : "");
    if (nvrtcCreateProgram(&program, source, "source.cu", 0, NULL, NULL))
        return 2;
    nvrtcResult result = nvrtcCompileProgram(program, count - 2, arguments + 2);
    nvrtcGetProgramLogSize(program, &bytes);
    char *text = (char *)calloc(bytes + 1, 1);
    nvrtcGetProgramLog(program, text);
    fputs(text, stderr);
    if (result || nvrtcGetPTXSize(program, &bytes))
        return 1;
    text = (char *)realloc(text, bytes);
    nvrtcGetPTX(program, text);
    fputs(text, stdout);
    return 0;
}
