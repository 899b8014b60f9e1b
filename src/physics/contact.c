#include "physics/contact.h"

enum { MAX_ADVANCES = 32 };
static const double touching = 1e-9;

typedef struct gap {
    double width; ///< Negative where they overlap, and then the normal times it is the minimum translation.
    reel_vec normal;
} gap;

// The widest gap along the edge normals of `edges`; `offset` is where `other` is, relative to it.
static gap separating_axis(const reel_hull *edges, const reel_hull *other, reel_vec offset)
{
    gap widest = {-INFINITY, {1, 0}};
    for (size_t i = 0; edges->count > 1 && i < edges->count; i++) {
        const reel_vec start = edges->points[i],
                       edge = reel_sub(edges->points[(i + 1) % edges->count], start);
        if (edge.x == 0 && edge.y == 0)
            continue;
        const reel_vec normal = reel_unit((reel_vec){edge.y, -edge.x});
        double nearest = INFINITY;
        for (size_t j = 0; j < other->count; j++)
            nearest = fmin(nearest, reel_dot(normal, reel_sub(reel_add(other->points[j], offset), start)));
        if (nearest > widest.width)
            widest = (gap){nearest, normal};
    }
    return widest;
}

// The shortest way from an edge of `edges` to a corner of `other`.
static gap nearest_corner(const reel_hull *edges, const reel_hull *other, reel_vec offset)
{
    reel_vec shortest = {INFINITY, 0};
    for (size_t i = 0; i < edges->count; i++) {
        const reel_vec start = edges->points[i],
                       edge = reel_sub(edges->points[(i + 1) % edges->count], start);
        for (size_t j = 0; j < other->count; j++) {
            const reel_vec corner = reel_sub(reel_add(other->points[j], offset), start);
            const double along = reel_clamp(reel_dot(corner, edge) / reel_dot(edge, edge), 0, 1);
            const reel_vec way = reel_sub(corner, reel_mul(edge, along));
            if (reel_dot(way, way) < reel_dot(shortest, shortest))
                shortest = way;
        }
    }
    return (gap){reel_length(shortest), reel_unit(shortest)};
}

static gap reversed(gap g)
{
    return (gap){g.width, reel_mul(g.normal, -1)};
}

static gap core_gap(const reel_hull *a, const reel_hull *b, reel_vec offset)
{
    if (a->count == 1 && b->count == 1)
        return (gap){reel_length(offset), reel_unit(offset)};
    const reel_vec back = reel_mul(offset, -1);
    const gap off_b = separating_axis(b, a, offset), off_a = reversed(separating_axis(a, b, back));
    const gap axis = off_a.width > off_b.width ? off_a : off_b;
    if (axis.width < -touching && isfinite(axis.width))
        return axis;
    // Apart, two corners may be nearest, which no edge's normal measures.
    const gap from_b = nearest_corner(b, a, offset), from_a = reversed(nearest_corner(a, b, back));
    const gap corner = from_a.width < from_b.width ? from_a : from_b;
    return corner.width > axis.width + 1e-6 ? corner : axis;
}

// The gap between convex shapes is a convex function of time, so Newton's steps never pass the first touch.
bool reel_sweep_hulls(const reel_hull *a, const reel_hull *b, reel_vec from, reel_vec to,
                      reel_contact *contact)
{
    const reel_vec move = reel_sub(to, from);
    double time = 0;
    for (int advance = 0;; advance++) {
        const gap now = core_gap(a, b, reel_add(from, reel_mul(move, time)));
        const double width = now.width - a->radius - b->radius, closing = -reel_dot(move, now.normal);
        const double depth = closing * (1 - time) - width;
        if (!(depth > touching))
            return false;
        if (width < 1e-6 || advance == MAX_ADVANCES) {
            *contact = (reel_contact){time, now.normal, depth};
            return true;
        }
        time += width / closing;
    }
}
