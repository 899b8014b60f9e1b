// A uniform grid, wrapped round so that its size follows the number of boxes and not their spread.
#include "physics/broad_phase.h"

#include <stdbool.h>

enum { MAX_SPAN = 16, MAX_NEIGHBOURS = 48 };

typedef struct resident {
    reel_box box;
    int32_t column, row;
    uint32_t index;
} resident;

typedef struct cells {
    int32_t left, top, right, bottom;
} cells;

struct reel_broad_phase {
    GArray *ends;      ///< For each bucket, where its residents end.
    GArray *residents; ///< By bucket.
    GArray *large;     ///< Boxes that span too many cells, and are tried against all the others.
    double cells_per_unit;
    uint32_t side; ///< A power of two.
};

reel_broad_phase *reel_broad_phase_new(void)
{
    reel_broad_phase *phase = g_new0(reel_broad_phase, 1);
    phase->ends = g_array_new(false, true, sizeof(uint32_t));
    phase->residents = g_array_new(false, false, sizeof(resident));
    phase->large = g_array_new(false, false, sizeof(uint32_t));
    return phase;
}

void reel_broad_phase_free(reel_broad_phase *phase)
{
    g_array_unref(phase->ends);
    g_array_unref(phase->residents);
    g_array_unref(phase->large);
    g_free(phase);
}

static int32_t cell_of(const reel_broad_phase *phase, double position)
{
    // Shifted to be positive, so that truncating rounds down.
    return (int32_t)(reel_clamp(position * phase->cells_per_unit, -1e9, 1e9) + 1e9);
}

static cells cells_of(const reel_broad_phase *phase, reel_box box)
{
    return (cells){cell_of(phase, box.left), cell_of(phase, box.top), cell_of(phase, box.right),
                   cell_of(phase, box.bottom)};
}

static bool is_large(cells c)
{
    return c.right - c.left >= MAX_SPAN || c.bottom - c.top >= MAX_SPAN;
}

// Cells are twice the size of a typical box. The mean is taken again without the few that are far larger.
static double cell_size(const reel_box *boxes, uint32_t count)
{
    double mean = INFINITY;
    for (int pass = 0; pass < 2; pass++) {
        double sum = 0, counted = 0;
        for (const reel_box *box = boxes; box < boxes + count; box++) {
            const double size = MAX(box->right - box->left, box->bottom - box->top);
            sum += size <= 8 * mean ? size : 0;
            counted += size <= 8 * mean;
        }
        mean = sum / counted;
    }
    return reel_clamp(2 * mean, 1e-3, 1e9);
}

// A counting sort, in two passes: without `residents` it only counts.
static void settle(reel_broad_phase *phase, const reel_box *boxes, uint32_t count, resident *residents)
{
    uint32_t *ends = (uint32_t *)phase->ends->data;
    const uint32_t mask = phase->side - 1;
    for (uint32_t i = 0; i < count; i++) {
        const cells c = cells_of(phase, boxes[i]);
        if (is_large(c)) {
            if (residents)
                g_array_append_val(phase->large, i);
            continue;
        }
        for (int32_t row = c.top; row <= c.bottom; row++) {
            for (int32_t column = c.left; column <= c.right; column++) {
                const uint32_t place = ends[(row & mask) * phase->side + (column & mask)]++;
                if (residents)
                    residents[place] = (resident){boxes[i], column, row, i};
            }
        }
    }
}

static void fill_grid(reel_broad_phase *phase, const reel_box *boxes, uint32_t count)
{
    phase->cells_per_unit = 1 / cell_size(boxes, count);
    for (phase->side = 4; phase->side * phase->side < count;)
        phase->side *= 2;
    g_array_set_size(g_array_set_size(phase->ends, 0), phase->side * phase->side);
    g_array_set_size(phase->large, 0);
    settle(phase, boxes, count, NULL);
    uint32_t *ends = (uint32_t *)phase->ends->data, total = 0;
    for (guint i = 0; i < phase->ends->len; i++) {
        total += ends[i];
        ends[i] = total - ends[i];
    }
    g_array_set_size(phase->residents, total + 1);
    settle(phase, boxes, count, (resident *)phase->residents->data);
}

// Boxes that share several cells count only in the one where their overlap starts.
static bool meet_here(const reel_broad_phase *phase, const resident *a, const resident *b)
{
    return reel_boxes_meet(a->box, b->box) && a->column == b->column && a->row == b->row &&
           cell_of(phase, MAX(a->box.left, b->box.left)) == a->column &&
           cell_of(phase, MAX(a->box.top, b->box.top)) == a->row;
}

void reel_broad_phase_pairs(reel_broad_phase *phase, const reel_box *boxes, uint32_t count,
                            void (*visit)(void *data, uint32_t a, uint32_t b), void *data)
{
    fill_grid(phase, boxes, count);
    const resident *residents = (const resident *)phase->residents->data;
    uint32_t next = 0;
    for (guint bucket = 0; bucket < phase->ends->len; bucket++) {
        for (const uint32_t end = g_array_index(phase->ends, uint32_t, bucket); next < end; next++) {
            int found = 0;
            for (uint32_t other = next + 1;
                 other < MIN(end, next + 16 * MAX_NEIGHBOURS) && found < MAX_NEIGHBOURS; other++) {
                if (meet_here(phase, &residents[next], &residents[other])) {
                    visit(data, residents[next].index, residents[other].index);
                    found++;
                }
            }
        }
    }
    for (guint i = 0; i < phase->large->len; i++) {
        const uint32_t large = g_array_index(phase->large, uint32_t, i);
        for (uint32_t other = 0; other < count; other++) {
            if (reel_boxes_meet(boxes[large], boxes[other]) &&
                (other < large || !is_large(cells_of(phase, boxes[other]))))
                visit(data, large, other);
        }
    }
}
