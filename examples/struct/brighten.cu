// Scales and shifts each pixel of an image, which is passed as a struct by value.

struct Image {
    const float *pixels;
    int width, height;
};

__global__ void brighten(float *out, Image image, float2 gain_and_offset)
{
    int at = blockIdx.x * BLOCK + threadIdx.x;
    if (at < image.width * image.height)
        out[at] = image.pixels[at] * gain_and_offset.x + gain_and_offset.y;
}
