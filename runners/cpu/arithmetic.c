#include "runners/cpu/arithmetic.h"

#ifdef __x86_64__

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <ucontext.h>

/* The bytes of an instruction from its ModRM byte on. */
static unsigned operand_length(const unsigned char *modrm)
{
    unsigned mode = *modrm >> 6, base = *modrm & 7, has_index = mode != 3 && base == 4;
    bool is_absolute = mode == 0 && (has_index ? modrm[1] & 7 : base) == 5;
    return 1 + has_index + (mode == 1 ? 1 : mode == 2 || is_absolute ? 4 : 0);
}

/* Steps over the division. The least integer over -1 traps too, and wraps. */
static void on_division(int signal_number, siginfo_t *info, void *context)
{
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    const unsigned char *start = info->si_addr, *at = start;
    if (info->si_code != FPE_INTDIV) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
        return;
    }
    while ((*at & 0xFE) != 0xF6)
        at++;
    bool is_wide = at > start && (at[-1] & 0xF8) == 0x48, is_signed = at[1] >> 3 & 1;
    uint64_t ones = is_wide ? UINT64_MAX : UINT32_MAX;
    bool wraps = is_signed && ((uint64_t)registers[REG_RAX] & ones) == ones / 2 + 1;
    if (!wraps)
        registers[REG_RAX] = (greg_t)ones;
    if (*at == 0xF7)
        registers[REG_RDX] = wraps ? 0 : (greg_t)ones;
    registers[REG_RIP] += at + 1 + operand_length(at + 1) - start;
}

void wm_allow_division_by_zero(void)
{
    sigaction(SIGFPE, &(struct sigaction){.sa_sigaction = on_division, .sa_flags = SA_SIGINFO},
              NULL);
}

/* GCC has no flag that makes conversions saturate. So it is told to call the handler below before one
 * that overflows, and templates/platform/cuda/cpu/arithmetic.hpp has wm_cpu_saturate follow each. That
 * replaces the result, on the stack, if it is the one that the handler foresaw. It keeps all registers. */
__attribute__((used)) _Thread_local struct {
    uint64_t is_due, foreseen, saturated;
} wm_cpu_overflow;

__asm__(".text\n"
        ".globl wm_cpu_saturate\n"
        ".type wm_cpu_saturate, @function\n"
        "wm_cpu_saturate:\n"
        "push %rcx; push %rax\n"
        "mov wm_cpu_overflow@gottpoff(%rip), %rax; mov %fs:(%rax), %rcx\n"
        "jrcxz 2f\n"
        "pushf; movq $0, %fs:(%rax)\n"
        "mov %fs:8(%rax), %ecx; cmp %ecx, 32(%rsp); jne 1f\n"
        "mov %fs:16(%rax), %rcx; mov %rcx, 32(%rsp)\n"
        "1: popf\n"
        "2: pop %rax; pop %rcx; ret\n");

typedef struct {
    uint16_t kind,
        info; /* a float's bits; or the logarithm of an integer's, and whether it is signed */
} type_facts;

typedef struct {
    const char *file;
    uint32_t line, column;
    const type_facts *from, *to;
} conversion;

/* A GPU converts to 32 bits, and cuts a narrower integer from that. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
void __wrap___ubsan_handle_float_cast_overflow(const conversion *facts, uint64_t bits)
{
    float narrow;
    double value;
    memcpy(&narrow, &bits, sizeof narrow);
    memcpy(&value, &bits, sizeof value);
    value = facts->from->info == 32 ? narrow : value;
    bool is_signed = facts->to->info & 1, is_wide = facts->to->info >> 1 == 6;
    bool uses_64_bits = is_wide || (!is_signed && facts->to->info >> 1 == 5);
    uint64_t high = (is_wide ? UINT64_MAX : UINT32_MAX) >> is_signed, low = is_signed ? ~high : 0;
    double limit = uses_64_bits ? 0x1p63 : 0x1p31;
    wm_cpu_overflow.is_due = facts->from->info <= 64;
    wm_cpu_overflow.foreseen =
        (uint64_t)(int64_t)(value > -limit && value < limit ? value : -limit);
    /* For 64 bits without a sign, the compiler's own code then sets the top bit. */
    wm_cpu_overflow.saturated = value != value                  ? 0
                                : value >= (double)high         ? high & INT64_MAX
                                : value <= (double)(int64_t)low ? low
                                                                : (uint64_t)(int64_t)value;
}

#else

void wm_allow_division_by_zero(void) {}

#endif
