// Formulas, on their own and in the braces of a text.
#include <math.h>

#include "core/template.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_auto(fuzz_case) c = {0};
    if (!fuzz_case_init(&c, data, size))
        return 0;
    reel_formula formula = {0};
    fuzz_case_check(&c, reel_formula_compile(&c.compiler, c.source.text, c.pos, &formula));
    if (!c.error)
        g_assert_true(isfinite(reel_eval(&formula, &c.scope)) || formula.program);
    g_clear_error(&c.error);

    reel_template template = {0};
    const reel_node *node = reel_node_scalar(c.compiler.arena, c.pos, c.source.text);
    fuzz_case_check(&c, reel_template_compile(&c.compiler, node, &template));
    g_autoptr(GString) buffer = g_string_new(NULL);
    const char *text = c.error ? NULL : reel_template_eval(&template, &c.scope, buffer);
    g_assert_true(!text || g_utf8_validate(text, -1, NULL));
    return 0;
}
