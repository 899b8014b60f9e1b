#include "core/suggest.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST = 48 };

static bool same_letter(char a, char b)
{
    return g_ascii_tolower(a) == g_ascii_tolower(b) || (a == '-' && b == '_') || (a == '_' && b == '-');
}

// Edits, where swapping two neighbours counts as one.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
            best = MIN(best, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void reel_suggest(reel_suggestion *hint, const char *known)
{
    const size_t typed_length = strnlen(hint->typed, LONGEST + 1), length = strnlen(known, LONGEST + 1);
    if (strlen(hint->known) + length + 8 < sizeof hint->known) {
        g_strlcat(hint->known, hint->offered ? ", " : "", sizeof hint->known);
        g_strlcat(hint->known, known, sizeof hint->known);
    } else if (!g_str_has_suffix(hint->known, "...")) {
        g_strlcat(hint->known, "...", sizeof hint->known);
    }
    hint->offered++;
    const size_t longer = MAX(typed_length, length), allowed = (longer + 1) / 3;
    if (longer > LONGEST || longer - MIN(typed_length, length) > allowed)
        return;

    const size_t distance = edit_distance(hint->typed, typed_length, known, length);
    if (distance <= allowed && LONGEST - distance > hint->closeness) {
        hint->closeness = LONGEST - distance;
        g_strlcpy(hint->nearest, known, sizeof hint->nearest);
    }
}

const char *reel_suggestion_text(reel_suggestion *hint)
{
    if (hint->closeness)
        g_snprintf(hint->advice, sizeof hint->advice, "did you mean '%s'?", hint->nearest);
    else if (hint->offered)
        g_snprintf(hint->advice, sizeof hint->advice, "use one of: %s", hint->known);
    else
        g_strlcpy(hint->advice, "none is defined", sizeof hint->advice);
    return hint->advice;
}
