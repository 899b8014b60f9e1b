#include "core/number.h"

#include <math.h>
#include <string.h>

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
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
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
