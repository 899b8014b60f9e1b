// Where a comparison's cards go, and what goes where in a lane.
#include "pipeline/compare.h"

#include "render/typesetter.h"

/// The headings go above the first lane.
static const reel_box page = {14, 29, REEL_COMPARE_WIDTH - 14, REEL_COMPARE_HEIGHT - 14};
static const double card_gap = 7, smallest_label = 9.5;

/// No more letters than this could fit in a lane.
enum { LONGEST_LABEL = 200 };

// Gives where a card below them would start.
static double stack_lanes(reel_compare_plan *plan, double right, double height)
{
    const double gap = plan->count > 3 ? 4 : 6;
    height = floor(fmin(height, (page.bottom - page.top + gap) / (double)plan->count - gap));
    for (size_t i = 0; i < plan->count; i++) {
        const double top = page.top + (double)i * (height + gap);
        plan->lanes[i].card = (reel_box){page.left, top, right, top + height};
    }
    return plan->lanes[plan->count - 1].card.bottom + card_gap;
}

static void place_cards(reel_compare_plan *plan)
{
    static const double slide_heights[] = {82, 68, 54, 43}, stage_heights[] = {112, 80, 58};
    const size_t count = plan->count;
    const bool slides = plan->scene == REEL_SCENE_SLIDE;
    if (plan->scene == REEL_SCENE_FOLLOW) {
        const double right = 262, left = right + card_gap, split = 222;
        const bool is_short = count <= 4;
        const double below = stack_lanes(plan, right, count <= 2 ? 52 : is_short ? 42 : INFINITY);
        plan->arena_card = (reel_box){left, page.top, page.right, is_short ? page.bottom : split};
        plan->plot = is_short ? (reel_box){page.left, below, right, page.bottom}
                              : (reel_box){left, split + card_gap, page.right, below - card_gap};
    } else if (count <= (slides ? G_N_ELEMENTS(slide_heights) : G_N_ELEMENTS(stage_heights))) {
        plan->plot = page;
        plan->plot.top =
            stack_lanes(plan, page.right, slides ? slide_heights[count - 1] : stage_heights[count - 1]);
    } else {
        const double right = 392, below = stack_lanes(plan, right, INFINITY);
        plan->plot = (reel_box){right + card_gap, page.top, page.right, below - card_gap};
    }
}

static void arrange_lane(reel_compare_plan *plan)
{
    const reel_box card = plan->lanes[0].card;
    const double width = card.right - card.left, height = card.bottom - card.top;
    const bool is_wide = card.right == page.right;
    const double inset = is_wide ? 12 : 10, pad = round(reel_clamp(height / 6 - 3, 3, 9));
    const double column = is_wide ? 70 : 62;
    reel_lane_layout *lane = &plan->lane;
    lane->label_size = round(reel_clamp(7.5 + height / 10, 10, is_wide ? 15 : 13));
    lane->figure_size = is_wide ? lane->label_size + 2 : lane->label_size;

    double left = inset;
    if (plan->scene == REEL_SCENE_SCALE || plan->scene == REEL_SCENE_FADE) {
        lane->stage = (reel_box){pad + 1, pad + 1, height - pad - 1, height - pad - 1};
        left = lane->stage.right + inset;
    }
    const double figures_left = width - inset - 2 * column, divide = pad + round(lane->label_size * 1.25);
    lane->label = (reel_box){left, pad, is_wide ? figures_left : width - inset, divide};
    lane->track = (reel_box){left, divide + 1, figures_left, height - pad};
    const double middle = (lane->track.top + lane->track.bottom) / 2;
    if (plan->scene == REEL_SCENE_FOLLOW)
        lane->stage = reel_box_around((reel_vec){left + 6, middle}, 12, 12);
    lane->settle = (reel_vec){width - inset, is_wide ? height / 2 : middle};
    lane->overshoot = (reel_vec){lane->settle.x - column, lane->settle.y};
}

// In ems.
static bool measure_label(const char *label, reel_pos pos, double *width, GError **error)
{
    reel_vec extent;
    const bool drawable =
        reel_text_measure(label, &(reel_type_style){.size = 1, .bold = true}, pos, &extent, error);
    *width = extent.x;
    return drawable;
}

// The middle goes, because curves that start alike often differ in their last arguments.
static const char *shortened(reel_arena *arena, const char *label, long kept)
{
    const long length = g_utf8_strlen(label, -1), tail = kept / 3;
    if (length <= kept)
        return label;
    return reel_arena_printf(arena, "%.*s…%s", (int)(g_utf8_offset_to_pointer(label, kept - tail) - label),
                             label, g_utf8_offset_to_pointer(label, length - tail));
}

static const char *without_spare_spaces(reel_arena *arena, const char *label)
{
    g_autoptr(GString) words = g_string_new(NULL);
    for (const char *at = label; *at; at++) {
        if (*at != ' ' || (words->len && at[1] && at[1] != ' '))
            g_string_append_c(words, *at);
    }
    return reel_arena_text(arena, words->str, words->len);
}

// All the labels shrink together, by a little; what is still too long is shortened.
static bool fit_labels(reel_compare_plan *plan, GError **error)
{
    const double room = plan->lane.label.right - plan->lane.label.left;
    double *size = &plan->lane.label_size;
    const double least = fmax(smallest_label, round(*size * 0.8));
    for (reel_lane *lane = plan->lanes; lane < plan->lanes + plan->count; lane++) {
        const char *whole = without_spare_spaces(plan->arena, lane->label);
        double width = INFINITY;
        for (long kept = MIN(g_utf8_strlen(whole, -1), LONGEST_LABEL); width * least > room;
             kept -= 1 + kept / 30) {
            lane->label = shortened(plan->arena, whole, kept);
            if (!measure_label(lane->label, lane->label_pos, &width, error))
                return false;
        }
        *size = fmin(*size, floor(2 * room / width) / 2);
    }
    return true;
}

bool reel_compare_lay_out(reel_compare_plan *plan, GError **error)
{
    place_cards(plan);
    arrange_lane(plan);
    return fit_labels(plan, error);
}
