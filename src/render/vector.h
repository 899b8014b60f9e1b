// A picture as a vector drawing.
#pragma once

#include "core/error.h"
#include "render/picture.h"

typedef enum reel_vector_format { REEL_SVG, REEL_PDF } reel_vector_format;

/// Appends the file's bytes. The picture's trails must be plain figures.
bool reel_vector_write(const reel_picture *picture, reel_vector_format format, int width, int height,
                       GString *bytes, GError **error);
