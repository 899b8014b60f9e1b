// How curves move: against samples of the real libraries, and against numerical integration.
#include <math.h>
#include <string.h>

#include "core/curve.h"

static reel_arena *arena;

static const reel_curve *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    const reel_curve *curve =
        reel_curve_parse(&(reel_compiler){.arena = arena, .error = &error}, text, (reel_pos){0});
    g_assert_no_error(error);
    g_assert_nonnull(curve);
    return curve;
}

static void run(const reel_curve *curve, reel_track *track, int ticks, double tick_rate)
{
    for (int i = 0; i < ticks; i++)
        reel_curve_advance(curve, track, tick_rate);
}

static reel_track track_after(const char *text, double target, int ticks, double tick_rate)
{
    const reel_curve *curve = parse(text);
    reel_track track = {0};
    reel_curve_aim(curve, &track, target, true);
    run(curve, &track, ticks, tick_rate);
    return track;
}

static double log_uniform(GRand *random, double low, double high)
{
    return exp(g_rand_double_range(random, log(low), log(high)));
}

// Rows are case,source,"spec",time,value.
static void check_reference(const char *file,
                            double (*sample)(const char *source, const char *spec, double at),
                            int expected_rows)
{
    g_autofree char *text = NULL;
    const char *path = g_test_get_filename(G_TEST_DIST, "reference", "curves", file, NULL);
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    int rows = 0;
    for (char **line = lines + 1; *line && **line; line++, rows++) {
        const char *open = strchr(*line, '"'), *close = strrchr(*line, '"');
        g_autoptr(GString) spec = g_string_new_len(open + 1, close - open - 1);
        g_string_replace(spec, "\"\"", "\"", 0);
        char *end = NULL;
        const double at = g_ascii_strtod(close + 2, &end);
        const double got = sample(strchr(*line, ',') + 1, spec->str, at);
        if (!(fabs(got - g_ascii_strtod(end + 1, NULL)) < 1e-6))
            g_test_fail_printf("%s: got %.12f", *line, got);
    }
    g_assert_cmpint(rows, ==, expected_rows);
}

static double sample_easing(const char *source G_GNUC_UNUSED, const char *spec, double share)
{
    return reel_curve_progress(parse(spec), share);
}

static double sample_spring(const char *source, const char *spec, double time)
{
    const char *text = reel_arena_printf(arena, "%.*s(%s)", (int)strcspn(source, "@"), source, spec);
    return track_after(text, 1, (int)lround(time * 60), 60).value;
}

static void test_reference(void)
{
    check_reference("easings.csv", sample_easing, 3538);
    check_reference("springs.csv", sample_spring, 1936);
}

typedef struct mass_spring {
    double stiffness, damping, mass, target, x, v;
} mass_spring;

static double acceleration(const mass_spring *s, double x, double v)
{
    return (s->stiffness * (s->target - x) - s->damping * v) / s->mass;
}

// Fourth-order Runge-Kutta.
static void integrate(mass_spring *s, double seconds, int steps)
{
    const double h = seconds / steps;
    for (int i = 0; i < steps; i++) {
        const double v1 = s->v, a1 = acceleration(s, s->x, v1);
        const double v2 = s->v + h / 2 * a1, a2 = acceleration(s, s->x + h / 2 * v1, v2);
        const double v3 = s->v + h / 2 * a2, a3 = acceleration(s, s->x + h / 2 * v2, v3);
        const double v4 = s->v + h * a3, a4 = acceleration(s, s->x + h * v3, v4);
        s->x += h / 6 * (v1 + 2 * v2 + 2 * v3 + v4);
        s->v += h / 6 * (a1 + 2 * a2 + 2 * a3 + a4);
    }
}

// Every third one is at, or a hair from, critical damping.
static mass_spring random_spring(GRand *random, int index)
{
    mass_spring s = {log_uniform(random, 30, 1000), .target = 1};
    s.mass = log_uniform(random, 0.5, 3);
    const double ratio =
        index % 3 ? log_uniform(random, 0.2, 3) : 1 + (index / 3 % 3 - 1) * log_uniform(random, 1e-16, 1e-4);
    s.damping = 2 * ratio * sqrt(s.stiffness * s.mass);
    s.v = index % 2 ? g_rand_double_range(random, -60, 60) : 0;
    return s;
}

// The same spring in each notation that can say it.
static const char *describe(const mass_spring *s, int notation)
{
    static const char *const physical[] = {"spring(", "motion(", "flutter(",
                                           "swiftui(allowOverDamping: true, "};
    const double frequency = sqrt(s->stiffness / s->mass), ratio = s->damping / (2 * s->mass * frequency);
    const double bounce = ratio > 1 ? 1 / ratio - 1 : 1 - ratio, period = 2 * G_PI / frequency;
    switch (notation) {
    case 4:
        return reel_arena_printf(arena,
                                 "swiftui(response: %.17g, dampingFraction: %.17g, initialVelocity: %.17g)",
                                 period, ratio, s->v);
    case 5:
    case 6:
        return reel_arena_printf(arena, "%s(duration: %.17g, bounce: %.17g, velocity: %.17g)",
                                 notation == 5 ? "swiftui" : "flutter", period, bounce, s->v);
    case 7:
        return reel_arena_printf(arena, "android(stiffness=%.17g, dampingRatio=%.17g, velocity=%.17g)",
                                 frequency * frequency, ratio, s->v);
    case 8:
        return reel_arena_printf(arena,
                                 "flutter(stiffness: %.17g, mass: %.17g, ratio: %.17g, velocity: %.17g)",
                                 s->stiffness, s->mass, ratio, s->v);
    default:
        return reel_arena_printf(arena, "%sstiffness: %.17g, damping: %.17g, mass: %.17g, velocity: %.17g)",
                                 physical[notation], s->stiffness, s->damping, s->mass, s->v);
    }
}

static void test_springs_match_integration(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 270; i++) {
        mass_spring s = random_spring(random, i);
        const reel_curve *curve = parse(describe(&s, i / 30));
        const int tick_rate = g_rand_int_range(random, 24, 145);
        reel_track track = {0};
        reel_curve_aim(curve, &track, s.target, true);
        for (int tick = 1; tick <= 40; tick++) {
            reel_curve_advance(curve, &track, tick_rate);
            integrate(&s, 1.0 / tick_rate, 200);
            g_assert_cmpfloat_with_epsilon(track.value, s.x, 1e-7);
            g_assert_cmpfloat_with_epsilon(track.velocity, s.v, 1e-5);
            if (tick % 15 == 0) {
                s.target = g_rand_double_range(random, -2, 2);
                reel_curve_aim(curve, &track, s.target, false);
            }
        }
    }
}

static void test_figures_match_integration(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < 60; i++) {
        mass_spring s = random_spring(random, i);
        const reel_curve_figures figures = reel_curve_measure(parse(describe(&s, 0)), 1, 60);
        const double step = 2e-4;
        double peak = 1, unsettled = 0;
        for (int n = 1; n <= 60000; n++) {
            integrate(&s, step, 1);
            peak = fmax(peak, s.x);
            unsettled = fabs(s.x - 1) > 0.01 ? n * step : unsettled;
        }
        g_assert_cmpfloat_with_epsilon(figures.overshoot, peak - 1, 1e-4);
        g_assert_cmpfloat_with_epsilon(figures.settle_time, unsettled, 2 * step);
    }
}

static void test_figures(void)
{
    const struct {
        const char *text;
        double overshoot, settle_time;
    } cases[] = {
        {"linear 2s", 0, 1.98},
        {"easeOutQuad 1s", 0, 0.9},
        {"steps(4) 1s", 0, 1},
        {"step-start", 0, 0},
        {"easeOutBack 0s", 0, 0},
        {"linear(0, 1.5 33.333%, 1) 1s", 0.5, 1 - 0.02 * 0.66667},
        {"lerp(0.05)", 0, ceil(log(0.01) / log(0.95)) / 60},
        {"lerp(0.001)", 0, NAN},
        {"linear 100s", 0, NAN},
        {"spring(stiffness=100, damping=0)", 1, NAN},
        {"spring(stiffness=1, damping=100)", 0, NAN},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const reel_curve_figures figures = reel_curve_measure(parse(cases[i].text), -250, 60);
        g_assert_cmpfloat_with_epsilon(figures.overshoot, cases[i].overshoot, 1e-7);
        if (isnan(cases[i].settle_time))
            g_assert_true(isnan(figures.settle_time));
        else
            g_assert_cmpfloat_with_epsilon(figures.settle_time, cases[i].settle_time, 1e-7);
    }
}

static void test_extreme_springs(void)
{
    const char *overdamped = "spring(stiffness=100, damping=200)";
    g_assert_cmpfloat_with_epsilon(track_after(overdamped, 1, 60, 60).value, 0.393, 5e-4);
    g_assert_cmpfloat_with_epsilon(track_after(overdamped, 1, 7, 7).value, 0.393, 5e-4);
    g_assert_cmpfloat_with_epsilon(track_after("spring(stiffness=1e6, mass=0.01)", 1, 60, 60).value, 1, 1e-9);

    // Motion cuts such a spring short, here after 0.15 s.
    g_assert_cmpfloat(track_after("motion(damping: 4000)", 1, 8, 60).value, <, 0.01);
    g_assert_cmpfloat_with_epsilon(track_after("motion(damping: 4000)", 1, 10, 60).value, 1, 1e-9);

    // From rest, energy can only be lost.
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int i = 0; i < 2000; i++) {
        const mass_spring s = {log_uniform(random, 1e-6, 1e12), log_uniform(random, 1e-9, 1e12),
                               log_uniform(random, 1e-6, 1e6)};
        const reel_track track = track_after(describe(&s, 0), 1, 1 + i % 5, 1 + i % 240);
        g_assert_cmpfloat(hypot(track.value - 1, track.velocity * sqrt(s.mass / s.stiffness)), <=, 1 + 1e-9);
    }
}

static void test_per_tick_forms_are_the_tutorials(void)
{
    const reel_curve *lerp = parse("lerp(0.05)"), *spring = parse("spring(k=0.02, friction=0.95)");
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    reel_track eased = {0}, sprung = {0};
    double target = 0, eased_x = 0, x = 0, v = 0;
    for (int tick = 0; tick < 600; tick++) {
        if (tick % 7 == 0) {
            target = g_rand_double_range(random, 0, 640);
            reel_curve_aim(lerp, &eased, target, tick == 0);
            reel_curve_aim(spring, &sprung, target, tick == 0);
        }
        eased_x += (target - eased_x) * 0.05;
        v = (v + (target - x) * 0.02) * 0.95;
        x += v;
        reel_curve_advance(lerp, &eased, 60);
        reel_curve_advance(spring, &sprung, 60);
        g_assert_cmpfloat(eased.value, ==, eased_x);
        g_assert_cmpfloat(sprung.value, ==, x);
    }
}

static void test_react_spring_integrator(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int i = 0; i < 50; i++) {
        mass_spring s = random_spring(random, i);
        const char *text = reel_arena_printf(
            arena, "react-spring(tension: %.17g, friction: %.17g, mass: %.17g, velocity: %.17g)", s.stiffness,
            s.damping, s.mass, s.v / 1000);
        const reel_curve *curve = parse(text);
        reel_track track = {0};
        for (int leg = 0; leg < 3; leg++) {
            s.target = 1 - leg;
            reel_curve_aim(curve, &track, s.target, leg == 0);
            run(curve, &track, 12, 60);
            for (int step = 0; step < 12 * 17; step++) {
                s.v += acceleration(&s, s.x, s.v) / 1000;
                s.x += s.v / 1000;
            }
            g_assert_cmpfloat_with_epsilon(track.value, s.x, 1e-9);
        }
        const int fifth = g_rand_int_range(random, 1, 201);
        g_assert_cmpfloat_with_epsilon(track_after(text, 1, fifth, 5 * fifth).value,
                                       track_after(text, 1, 12, 60).value, 1e-9);
    }
    g_assert_cmpfloat(track_after("react-spring(wobbly)", 1, 17, 60).value, >, 1.1);
    g_assert_cmpfloat(track_after("react-spring(wobbly, clamp: true)", 1, 17, 60).value, ==, 1);
    g_assert_cmpfloat(track_after("react-spring(wobbly, bounce: 1)", 1, 17, 60).value, <, 0.9);
}

static void test_beziers_match_their_points(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (int i = 0; i < 2000; i++) {
        double p[4];
        for (int j = 0; j < 4; j++)
            p[j] = j % 2 ? g_rand_double_range(random, -2, 3) : g_rand_double(random);
        const double t = g_rand_double(random), first = 3 * t * (1 - t) * (1 - t),
                     second = 3 * t * t * (1 - t);
        const reel_curve *curve = parse(
            reel_arena_printf(arena, "cubic-bezier(%.17g, %.17g, %.17g, %.17g)", p[0], p[1], p[2], p[3]));
        g_assert_cmpfloat_with_epsilon(reel_curve_progress(curve, first * p[0] + second * p[2] + t * t * t),
                                       first * p[1] + second * p[3] + t * t * t, 1e-9);
    }
}

static void test_tweens_restart_and_end_exactly(void)
{
    const reel_curve *curve = parse("easeInQuad 0.1s");
    reel_track track = {0};
    reel_curve_aim(curve, &track, 8, true);
    run(curve, &track, 3, 60);
    g_assert_cmpfloat_with_epsilon(track.value, 2, 1e-12);
    reel_curve_aim(curve, &track, 0.1, false);
    run(curve, &track, 3, 60);
    g_assert_cmpfloat_with_epsilon(track.value, 2 - 1.9 / 4, 1e-12);
    run(curve, &track, 3, 60);
    g_assert_cmpfloat(track.value, ==, 0.1);
    g_assert_cmpfloat(track.velocity, ==, 0);

    g_assert_cmpfloat(track_after("linear", 10, 15, 60).value, ==, 5);
    g_assert_cmpfloat(track_after("ease 0s", 10, 1, 60).value, ==, 10);
    g_assert_true(reel_curve_is_tween(curve) && !reel_curve_is_tween(parse("motion(duration: 1)")));
    g_assert_cmpfloat(reel_curve_stated_duration(curve), ==, 0.1);
    g_assert_true(isnan(reel_curve_stated_duration(parse("ease"))));
}

static double velocity_on_aiming(const char *text, bool first)
{
    reel_track track = {.value = 50, .velocity = 7};
    reel_curve_aim(parse(text), &track, 250, first);
    return track.velocity;
}

static void test_starting_velocity(void)
{
    g_assert_cmpfloat(velocity_on_aiming("motion(velocity: 3)", true), ==, 3);
    g_assert_cmpfloat(velocity_on_aiming("motion(velocity: 3)", false), ==, 7);
    g_assert_cmpfloat(velocity_on_aiming("motion()", true), ==, 7);
    g_assert_cmpfloat(velocity_on_aiming("motion(duration: 1)", false), ==, 0);
    g_assert_cmpfloat(velocity_on_aiming("swiftui(initialVelocity: 3)", true), ==, 600);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(reel_arena) curves = reel_arena_new();
    arena = curves;
    g_test_add_func("/curves/reference", test_reference);
    g_test_add_func("/curves/springs-match-integration", test_springs_match_integration);
    g_test_add_func("/curves/figures-match-integration", test_figures_match_integration);
    g_test_add_func("/curves/figures", test_figures);
    g_test_add_func("/curves/extreme-springs", test_extreme_springs);
    g_test_add_func("/curves/per-tick-forms", test_per_tick_forms_are_the_tutorials);
    g_test_add_func("/curves/react-spring-integrator", test_react_spring_integrator);
    g_test_add_func("/curves/beziers", test_beziers_match_their_points);
    g_test_add_func("/curves/tweens", test_tweens_restart_and_end_exactly);
    g_test_add_func("/curves/starting-velocity", test_starting_velocity);
    return g_test_run();
}
