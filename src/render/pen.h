// Adding figures to a picture, in the pen's own units.
#pragma once

#include "render/picture.h"

typedef struct reel_pen {
    reel_picture *picture;
    reel_pose pose; ///< To pixels.
    reel_area clip;
    double opacity;
    uint32_t edge_weight; ///< 255, except in trails.
} reel_pen;

/// With no width, a shape is filled.
typedef struct reel_ink {
    reel_color color;
    double width;
    bool dashed;
} reel_ink;

static inline reel_pen reel_pen_within(const reel_pen *pen, reel_pose pose)
{
    reel_pen inner = *pen;
    inner.pose = reel_pose_within(pen->pose, pose);
    return inner;
}

static inline reel_pen reel_pen_at(const reel_pen *pen, reel_vec origin, double scale)
{
    return reel_pen_within(pen, (reel_pose){origin, {scale, 0}});
}

/// Mixes @p share of the colour into all of the clip.
void reel_pen_wash(const reel_pen *pen, reel_color color, double share);

void reel_pen_circle(const reel_pen *pen, reel_vec centre, double radius, reel_ink ink);
void reel_pen_box(const reel_pen *pen, reel_box box, double corner, reel_ink ink);
void reel_pen_line(const reel_pen *pen, reel_vec from, reel_vec to, reel_ink ink);
void reel_pen_points(const reel_pen *pen, const reel_vec *points, size_t count, bool closed, reel_ink ink);

/// A line through points that go from left to right. As it grows, only its end is drawn again.
void reel_pen_graph(const reel_pen *pen, const reel_vec *points, size_t count, reel_ink ink);

/// The path and the image must outlive the picture.
void reel_pen_path(const reel_pen *pen, const reel_path *path, reel_ink ink);
void reel_pen_image(const reel_pen *pen, const reel_image *image, reel_box box);

/// The ghosts in @p trail, at @p share of the strength that they had at its latest stamp.
void reel_pen_trail(const reel_pen *pen, const reel_trail *trail, double share);
