// How curves are written: what pasted code means, and what mistakes say.
#include <math.h>
#include <string.h>

#include "core/curves/family.h"

static const char *const synonyms[][2] = {
    {"400ms ease-out", "cubic-bezier(0, 0, .58, 1) .4s"},
    {"easeInOut (2 * 100)ms;", "ease-in-out 0.2 s"},
    {"cubicBezier([.2, .8, .2, 1])", "cubic-bezier(x1=.2, y1=.8, x2=.2, y2=1) 500ms"},
    {"steps(2 + 3, \"start\")", "steps(5, jump-start)"},
    {"linear(0, 25% 75% (1 / 2), 1,)", "linear(0, .5 25%, .5 75%, 1)"},
    {"lerp(rate = 1 / 20)", "lerp(0.05)"},
    {"motion({ type: \"spring\", 'stiffness': 300, // firm :)\n damping: '20', })",
     "spring(stiffness=300, damping=20)"},
    {"motion(transition={{ restDelta: 0.001 /* é */ }})", "spring(stiffness=100, damping=10, mass=1)"},
    {"motion(bounce: 0.3)", "motion(duration: 800ms)"},
    {"motion(visualDuration: 0.5, bounce: 0.25)", "swiftui(duration: 0.6, bounce: 0.25)"},
    {"react-spring(config.wobbly)", "react-spring(tension: 180, friction: 12)"},
    {"react-spring(config: { ...config.gentle, mass: 2 })", "react-spring(tension: 60, friction: 7)"},
    {"react-spring(frequency: pi / 5, damping: 0.5, mass: 3)", "react-spring(tension: 100, friction: 10)"},
    {"react-spring", "react-spring(default)"},
    {"swiftui(.bouncy)", "swiftui(duration: 0.5, bounce: 0.3)"},
    {"swiftui(.snappy(duration: 0.4, extraBounce: 0.1))", "swiftui(response: 0.4, dampingFraction: 0.75)"},
    {"swiftui(Animation.spring(response: 0.3, blendDuration: 0))",
     "swiftui(response: 0.3, dampingRatio: 0.825)"},
    {"swiftui(.interactiveSpring())", "swiftui(response: 0.15, dampingFraction: 0.86)"},
    {"swiftui(Spring(stiffness: 100, damping: 50))", "spring(stiffness=100, damping=20)"},
    {"android(stiffness = Spring.StiffnessLow, dampingRatio = Spring.DampingRatioMediumBouncy)",
     "android(stiffness=200f)"},
    {"android(stiffness = SpringForce.STIFFNESS_VERY_LOW)", "android(stiffness=50, dampingRatio=0.5F)"},
    {"android(spring())", "android(stiffness=1500, dampingRatio=1)"},
    {"compose(stiffness = 400f)", "spring(stiffness=400, damping=40)"},
    {"flutter(const SpringDescription(mass: 2, stiffness: 200, damping: 8))",
     "spring(stiffness=100, damping=4)"},
    {"flutter(SpringDescription.withDampingRatio(mass: 1, stiffness: 100))",
     "spring(stiffness=100, damping=20)"},
    {"flutter(duration: const Duration(seconds: 1, milliseconds: 500), bounce: -0.5)",
     "swiftui(response: 1.5, dampingFraction: 2)"},
};

static const struct {
    const char *text;
    int column;
    const char *says;
} mistakes[] = {
    {"", 1, "name is missing"},
    {"ease-otu", 1, "did you mean 'ease-out'?"},
    {"easeOutBounse 1s", 1, "did you mean 'easeOutBounce'?"},
    {".bouncy", 1, "inside swiftui(...)"},
    {"ease 400", 6, "with its unit"},
    {"ease -1s", 6, "cannot be -1s"},
    {"ease 1s 200ms", 9, "a delay"},
    {"1s ease 200ms", 9, "a delay"},
    {"ease(1s)", 5, "takes no arguments"},
    {"lerp(0.1) 1s", 11, "only a tween"},
    {"lerp", 1, "lacks its 'rate'"},
    {"lerp(0.1", 5, "never closed"},
    {"lerp(0.1}", 9, "write ')'"},
    {"lerp(0,05)", 8, "too many"},
    {"lerp(/* é */ 2)", 14, "give it 0 to 1"},
    {"lerp(1 / 0)", 6, "not finite"},
    {"cubic-bezier(0, 0, 1.5, 1)", 20, "'x2' cannot be 1.5"},
    {"steps(2.5)", 7, "whole number"},
    {"steps(1, jump-none)", 7, "2 or more"},
    {"steps(3, jump-ends)", 10, "did you mean 'jump-end'?"},
    {"linear(1)", 1, "two stops"},
    {"linear(0, 0.5 0.6, 1)", 15, "add a comma"},
    {"spring(170, 26)", 8, "'name: value'"},
    {"spring(stifness=1)", 8, "did you mean 'stiffness'?"},
    {"spring(tension=170)", 8, "belongs to react-spring()"},
    {"spring(stiffness=170, friction=0.9)", 23, "does not go with 'stiffness'"},
    {"spring(mass=0)", 13, "cannot be 0"},
    {"spring(k=0.1, k=0.2)", 15, "twice"},
    {"spring(k=)", 8, "no value"},
    {"motion(mass: 2, bounce: 0.2)", 17, "does not go with 'mass'"},
    {"motion(visualDuration: 0.5)", 8, "add bounce: 0"},
    {"motion(duration: 1, velocity: 2)", 21, "does not go with 'duration'"},
    {"motion(bounce: 0, velocity: 2)", 19, "ignores 'velocity'"},
    {"motion(duration: 800)", 18, "500ms"},
    {"motion(type: 'tween')", 15, "spring"},
    {"react-spring(wobly)", 14, "did you mean 'wobbly'?"},
    {"react-spring(mass: 2, wobbly)", 23, "one preset first"},
    {"react-spring(damping: 0.5)", 14, "without 'frequency'"},
    {"react-spring(duration: 300)", 14, "a tween"},
    {"react-spring(friction: 3000)", 1, "blow up"},
    {"swiftui(.bouncy.speed(2))", 9, "no preset 'speed'"},
    {"swiftui(.bouncy(extraBounce: 0.9))", 17, "outside -1 to 1"},
    {"swiftui(stiffness: 100)", 1, "no default 'damping'"},
    {"android(stiffness=Spring.StifnessLow)", 19, "did you mean 'StiffnessLow'?"},
    {"flutter(duration: Duration(days: 1))", 28, "no known unit"},
};

static const reel_curve *parse(reel_arena *arena, const char *text, GError **error)
{
    const reel_source source = {.name = "curve", .text = text};
    return reel_curve_parse(&(reel_compiler){.arena = arena, .error = error}, text,
                            (reel_pos){&source, 1, 1});
}

static double value_after(const reel_curve *curve, int ticks)
{
    reel_track track = {0};
    reel_curve_aim(curve, &track, 1, true);
    for (int i = 0; i < ticks; i++)
        reel_curve_advance(curve, &track, 60);
    return track.value;
}

static void test_synonyms(void)
{
    g_autoptr(reel_arena) arena = reel_arena_new();
    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++) {
        g_autoptr(GError) error = NULL;
        const reel_curve *pasted = parse(arena, synonyms[i][0], &error);
        const reel_curve *plain = parse(arena, synonyms[i][1], &error);
        g_assert_no_error(error);
        for (int ticks = 1; ticks < 60; ticks += 3)
            g_assert_cmpfloat_with_epsilon(value_after(pasted, ticks), value_after(plain, ticks), 1e-12);
    }
}

static void test_mistakes(void)
{
    g_autoptr(reel_arena) arena = reel_arena_new();
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(parse(arena, mistakes[i].text, &error));
        const char *place = reel_arena_printf(arena, "curve:1:%d: ", mistakes[i].column);
        if (!g_str_has_prefix(error->message, place) || !strstr(error->message, mistakes[i].says))
            g_test_fail_printf("%s", error->message);
    }
}

// Whatever is typed gives a message or a finite curve.
static void test_mutations(void)
{
    static const char *const pieces[] = {"(",  ")", "{", "}",  "()", ",",  ":", "=",     "\"",
                                         "''", " ", "%", "-",  ".",  "0",  "9", "e9",    "e-9",
                                         "f",  "s", "é", "世", "/*", "//", "$", "const "};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < 40000; i++) {
        const size_t pick = i / 2;
        g_autoptr(GString) text = g_string_new(i % 2 ? mistakes[pick % G_N_ELEMENTS(mistakes)].text
                                                     : synonyms[pick / 2 % G_N_ELEMENTS(synonyms)][pick % 2]);
        for (int edits = g_rand_int_range(random, 1, 4); edits > 0; edits--) {
            const int length = (int)text->len, at = g_rand_int_range(random, 0, length + 1);
            if (g_rand_boolean(random))
                g_string_insert(text, at, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
            else
                g_string_erase(text, at, g_rand_int_range(random, 0, MIN(length - at, 6) + 1));
        }
        g_autofree char *valid = g_utf8_make_valid(text->str, -1);
        g_autoptr(reel_arena) arena = reel_arena_new();
        g_autoptr(GError) error = NULL;
        const reel_curve *curve = parse(arena, valid, &error);
        if (curve ? error || !isfinite(value_after(curve, 10)) : !error)
            g_test_fail_printf("%s", valid);
    }
}

static void test_tables_are_in_the_manual(void)
{
    g_autofree char *manual = NULL;
    const char *path = g_test_get_filename(G_TEST_DIST, "..", "docs", "curves.md", NULL);
    g_assert_true(g_file_get_contents(path, &manual, NULL, NULL));
    for (const reel_curve_family *const *family = reel_curve_families; *family; family++) {
        for (const reel_curve_param *param = (*family)->params; param && param->name; param++) {
            g_assert_cmpint(param - (*family)->params, <, REEL_CURVE_MAX_PARAMS);
            g_assert_nonnull(param->doc);
            if (!strstr(manual, param->name))
                g_test_fail_printf("docs/curves.md lacks %s's %s", (*family)->name, param->name);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/curve-notation/synonyms", test_synonyms);
    g_test_add_func("/curve-notation/mistakes", test_mistakes);
    g_test_add_func("/curve-notation/mutations", test_mutations);
    g_test_add_func("/curve-notation/tables-are-in-the-manual", test_tables_are_in_the_manual);
    return g_test_run();
}
