// The two syntaxes. Both take valid UTF-8 with no byte-order mark. After a mistake they may still give a
// tree.
#pragma once

#include "core/node.h"

const reel_node *reel_yaml_parse(reel_arena *arena, const reel_source *source, GError **error);
const reel_node *reel_json_parse(reel_arena *arena, const reel_source *source, GError **error);
