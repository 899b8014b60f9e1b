// Formats that are recognised only to say why they cannot be read.
#include <string.h>

#include "timeline/readers/json.h"

#define DEVICE_TRACE                                                                             \
    " trace, which holds a device's movements and no screen positions; record the gesture with " \
    "`springreel record` instead"

static bool is_packed_rrweb(const reel_input *input)
{
    reel_json_cursor top = reel_json_top(input);
    if (!input->json || !reel_json_next(&top))
        return false;
    const reel_slice events = reel_json_is(top.value, '{') ? reel_json_get(top.value, "events") : top.value;
    reel_json_cursor list = reel_json_enter(events);
    return reel_json_is(events, '[') && list.next[strspn(list.next, " \t\r\n")] == '"';
}

static const char *objection(const reel_input *input)
{
    if (g_str_has_prefix(input->source.text, "# EVEMU"))
        return "this is an evemu" DEVICE_TRACE;
    if (g_str_has_prefix(input->source.text, "# libinput record"))
        return "this is a libinput" DEVICE_TRACE;
    if (is_packed_rrweb(input))
        return "this is a packed rrweb recording, a list of compressed strings; pass each through rrweb's "
               "unpack(), or record without packFn";
    return NULL;
}

static bool unsupported_recognises(const reel_input *input)
{
    return objection(input) != NULL;
}

static bool unsupported_read(const reel_input *input, reel_log *log, GError **error)
{
    (void)log;
    return reel_fail_at(error, (reel_pos){.source = &input->source}, "%s", objection(input));
}

const reel_reader reel_reader_unsupported = {.recognises = unsupported_recognises, .read = unsupported_read};
