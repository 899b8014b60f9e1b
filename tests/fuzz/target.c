#include "target.h"

#include <math.h>
#include <string.h>

static const double state[] = {0, 1, -2.5, 1e308, 5e-324, INFINITY, NAN};

// A short name stands for one of the awkward values above.
static bool bind(reel_compiler *compiler, const char *name, reel_pos pos, reel_binding *binding)
{
    *binding = (reel_binding){REEL_FROM_STATE, (size_t)(guchar)*name % G_N_ELEMENTS(state)};
    return strlen(name) < 10 || reel_fail_at(compiler->error, pos, "unknown name");
}

bool fuzz_case_init(fuzz_case *c, const uint8_t *data, size_t size)
{
    static const char *const variables[][2] = {
        {"g", "1.5"}, {"k", "$g * 2 + x"}, {"same", "$k"}, {"loop", "$loop + $loop"}, {"word", "teal"},
    };
    if (!g_utf8_validate_len((const char *)data, size, NULL))
        return false;
    reel_arena *arena = reel_arena_new();
    // Outside the arena, so that a read past its end is seen.
    c->source = (reel_source){"case", reel_arena_adopt(arena, g_strndup((const char *)data, size), g_free)};
    c->pos = (reel_pos){&c->source, 1, 1};
    c->scope = (reel_scope){state};
    c->compiler = (reel_compiler){arena, &c->error, .bind = bind};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        c->compiler.vars = reel_node_with(arena, c->compiler.vars, variables[i][0],
                                          reel_node_scalar(arena, c->pos, variables[i][1]));
    return true;
}

void fuzz_case_check(const fuzz_case *c, bool accepted)
{
    g_assert_cmpint(accepted, ==, !c->error);
    g_assert_true(accepted || g_str_has_prefix(c->error->message, "case:"));
}

void fuzz_case_clear(fuzz_case *c)
{
    g_clear_error(&c->error);
    reel_arena_free(c->compiler.arena);
}
