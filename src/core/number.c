#include "core/number.h"

#include <math.h>
#include <string.h>

// The fewest digits, from 15, that may read back as the value. Finding out by printing is slow.
static int likely_digits(double value)
{
    const double whole_digits = floor(log10(fabs(value))) + 1;
    int digits = 15;
    // These powers of ten are exact.
    for (; digits < 17 && digits >= whole_digits && digits - whole_digits <= 22; digits++) {
        const long double unit = pow(10, digits - whole_digits);
        if ((double)(rintl(value * unit) / unit) == value)
            break;
    }
    return digits;
}

void reel_append_number(GString *text, double value)
{
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (fabs(value) < 1e15 && value == floor(value)) {
        // Most numbers in a trace are whole, and printf is slow.
        char *first = digits + sizeof digits;
        guint64 rest = (guint64)fabs(value);
        do {
            *--first = (char)('0' + rest % 10);
            rest /= 10;
        } while (rest);
        if (value < 0)
            *--first = '-';
        g_string_append_len(text, first, digits + sizeof digits - first);
        return;
    }
    for (size_t i = (size_t)likely_digits(value) - 15; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(digits, sizeof digits, formats[i], value);
        if (i + 1 == G_N_ELEMENTS(formats) || g_ascii_strtod(digits, NULL) == value)
            break;
    }
    g_string_append(text, digits);
}

void reel_append_fixed(GString *text, double value, int decimals)
{
    char format[16], digits[400];
    g_snprintf(format, sizeof format, "%%.%df", decimals);
    g_ascii_formatd(digits, sizeof digits, format, value);
    g_string_append(text, digits + (digits[0] == '-' && !digits[1 + strspn(digits + 1, "0.")]));
}
