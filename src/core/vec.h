// Points and boxes in the plane. y points down.
#pragma once

#include <math.h>

typedef struct reel_vec {
    double x, y;
} reel_vec;

typedef struct reel_box {
    double left, top, right, bottom;
} reel_box;

#define REEL_EMPTY_BOX ((reel_box){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline reel_vec reel_add(reel_vec a, reel_vec b)
{
    return (reel_vec){a.x + b.x, a.y + b.y};
}

static inline reel_vec reel_sub(reel_vec a, reel_vec b)
{
    return (reel_vec){a.x - b.x, a.y - b.y};
}

static inline reel_vec reel_mul(reel_vec a, double factor)
{
    return (reel_vec){a.x * factor, a.y * factor};
}

static inline double reel_dot(reel_vec a, reel_vec b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double reel_cross(reel_vec a, reel_vec b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double reel_length(reel_vec a)
{
    return sqrt(reel_dot(a, a));
}

/// The direction of @p a; +x if it has none.
static inline reel_vec reel_unit(reel_vec a)
{
    const double length = reel_length(a);
    return length > 0 ? (reel_vec){a.x / length, a.y / length} : (reel_vec){1, 0};
}

/// @p a turned a quarter turn.
static inline reel_vec reel_across(reel_vec a)
{
    return (reel_vec){-a.y, a.x};
}

static inline double reel_mix(double from, double to, double share)
{
    return from + (to - from) * share;
}

static inline reel_vec reel_between(reel_vec from, reel_vec to, double share)
{
    return (reel_vec){reel_mix(from.x, to.x, share), reel_mix(from.y, to.y, share)};
}

/// A NaN becomes @p low.
static inline double reel_clamp(double value, double low, double high)
{
    return value > high ? high : value >= low ? value : low;
}

/// From 0 to 1, level at both ends.
static inline double reel_smooth(double share)
{
    share = reel_clamp(share, 0, 1);
    return share * share * (3 - 2 * share);
}

static inline reel_box reel_box_with(reel_box box, reel_vec point)
{
    return (reel_box){point.x < box.left ? point.x : box.left, point.y < box.top ? point.y : box.top,
                      point.x > box.right ? point.x : box.right, point.y > box.bottom ? point.y : box.bottom};
}

static inline reel_box reel_box_around(reel_vec centre, double width, double height)
{
    return (reel_box){centre.x - width / 2, centre.y - height / 2, centre.x + width / 2,
                      centre.y + height / 2};
}

static inline reel_box reel_box_grown(reel_box box, double margin)
{
    return (reel_box){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

static inline int reel_boxes_meet(reel_box a, reel_box b)
{
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

/// A move, a turn and a uniform scale: `axis` is where the unit x vector goes.
typedef struct reel_pose {
    reel_vec origin, axis;
} reel_pose;

#define REEL_NO_POSE ((reel_pose){.axis = {1, 0}})

static inline reel_vec reel_pose_turn(reel_pose pose, reel_vec a)
{
    return (reel_vec){a.x * pose.axis.x - a.y * pose.axis.y, a.x * pose.axis.y + a.y * pose.axis.x};
}

static inline reel_vec reel_pose_apply(reel_pose pose, reel_vec point)
{
    return reel_add(pose.origin, reel_pose_turn(pose, point));
}

/// The inverse of reel_pose_apply. A pose of no size sends everything to its origin.
static inline reel_vec reel_pose_undo(reel_pose pose, reel_vec point)
{
    const reel_vec offset = reel_sub(point, pose.origin);
    const double square = reel_dot(pose.axis, pose.axis);
    if (square == 0)
        return (reel_vec){0, 0};
    return (reel_vec){reel_dot(offset, pose.axis) / square, reel_cross(pose.axis, offset) / square};
}

static inline reel_pose reel_pose_within(reel_pose outer, reel_pose inner)
{
    return (reel_pose){reel_pose_apply(outer, inner.origin), reel_pose_turn(outer, inner.axis)};
}

static inline reel_box reel_pose_box(reel_pose pose, reel_box box)
{
    reel_box bounds = REEL_EMPTY_BOX;
    for (int corner = 0; corner < 4; corner++) {
        const reel_vec point = {corner & 1 ? box.right : box.left, corner & 2 ? box.bottom : box.top};
        bounds = reel_box_with(bounds, reel_pose_apply(pose, point));
    }
    return bounds;
}
