#include "core/number.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

// Whether 15 digits may be enough. Where the power of ten is exact, this says so without printing them.
static bool may_be_short(double value)
{
    const double decimals = 14 - floor(log10(fabs(value)));
    return !(decimals >= 0 && decimals <= 22) ||
           round(value * pow(10, decimals)) / pow(10, decimals) == value;
}

void reel_append_number(GString *text, double value)
{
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
    if (!may_be_short(value) ||
        g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.15g", value), NULL) != value)
        g_ascii_formatd(digits, sizeof digits, "%.17g", value);
    g_string_append(text, digits);
}

void reel_append_fixed(GString *text, double value, int decimals)
{
    char format[16], digits[400];
    g_snprintf(format, sizeof format, "%%.%df", decimals);
    g_ascii_formatd(digits, sizeof digits, format, value);
    g_string_append(text, digits + (digits[0] == '-' && !digits[1 + strspn(digits + 1, "0.")]));
}
