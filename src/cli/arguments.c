// The flags, and reading a command line.
#include <math.h>
#include <string.h>

#include "cli.h"

static const char *read_switch(const flag *f G_GNUC_UNUSED, const char *value G_GNUC_UNUSED, void *place)
{
    *(bool *)place = true;
    return NULL;
}

static const char *read_text(const flag *f G_GNUC_UNUSED, const char *value, void *place)
{
    *(const char **)place = value;
    return NULL;
}

static const char *read_repeated(const flag *f G_GNUC_UNUSED, const char *value, void *place)
{
    g_ptr_array_add(*(GPtrArray **)place, (char *)value);
    return NULL;
}

typedef struct unit {
    const char *suffix;
    double factor;
} unit;

// NAN unless it is a number that is not negative, and then one of the units.
static double amount(const char *value, const unit *units)
{
    char *end = NULL;
    const double number = g_ascii_strtod(value, &end);
    for (; end > value && isfinite(number) && number >= 0 && units->suffix; units++) {
        if (g_ascii_strcasecmp(end, units->suffix) == 0)
            return number * units->factor;
    }
    return NAN;
}

static const unit plain[] = {{"", 1}, {0}};

static const char *read_time(const flag *f G_GNUC_UNUSED, const char *value, void *place)
{
    *(double *)place = amount(value, (const unit[]){{"", 1}, {"s", 1}, {"ms", 0.001}, {0}});
    return *(double *)place >= 0 ? NULL : "a time in seconds, such as 1.5";
}

static const char *read_length(const flag *f, const char *value, void *place)
{
    return read_time(f, value, place) || *(double *)place == 0 ? "a time in seconds above 0, such as 1.5"
                                                               : NULL;
}

static const char *read_moment(const flag *f, const char *value, void *place)
{
    reel_options *options = place;
    options->has_at = true;
    return read_time(f, value, &options->at);
}

static const char *read_positive(const flag *f G_GNUC_UNUSED, const char *value, void *place)
{
    *(double *)place = amount(value, plain);
    return *(double *)place > 0 ? NULL : "a number above 0";
}

static const char *read_count(const flag *f G_GNUC_UNUSED, const char *value, void *place)
{
    guint64 count = 0;
    const bool read = g_ascii_string_to_unsigned(value, 10, 1, G_MAXINT, &count, NULL);
    *(int *)place = (int)count;
    return read ? NULL : "a whole number above 0";
}

static const char *read_bytes(const flag *f G_GNUC_UNUSED, const char *value, void *place)
{
    static const unit units[] = {{"", 1},        {"b", 1},       {"k", 0x1p10},
                                 {"kb", 0x1p10}, {"m", 0x1p20},  {"mb", 0x1p20},
                                 {"g", 0x1p30},  {"gb", 0x1p30}, {0}};
    const double bytes = amount(value, units);
    if (!(bytes >= 1 && bytes < 0x1p60))
        return "a size such as 500k or 2M";
    *(int64_t *)place = (int64_t)bytes;
    return NULL;
}

// The choices are listed in the order of their enum.
static const char *read_choice(const flag *f, const char *value, void *place)
{
    g_auto(GStrv) choices = g_strsplit(f->value, "|", 0);
    for (int i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(choices[i], value) == 0) {
            *(int *)place = i;
            return NULL;
        }
    }
    return f->value;
}

static const char *read_shard(const flag *f, const char *value, void *place)
{
    reel_batch_options *batch = place;
    g_auto(GStrv) parts = g_strsplit(value, "/", 2);
    const bool read = g_strv_length(parts) == 2 && !read_count(f, parts[0], &batch->shard) &&
                      !read_count(f, parts[1], &batch->shard_count);
    return read && batch->shard <= batch->shard_count ? NULL : "K/N with K from 1 to N, such as 2/8";
}

#define AT(member) offsetof(invocation, member)

const flag all_flags[] = {
    {"output", 'o', "FILE", read_repeated, AT(outputs),
     "Where to write. The extension picks the format; a batch takes a folder."},
    {"label", 0, "TEXT", read_repeated, AT(labels), "Names a lane. Give one for each curve, in order."},
    {"scene", 0, "slide|scale|fade|follow", read_choice, AT(scene), "What the curves move."},
    {"theme", 0, "light|dark", read_choice, AT(theme), "The colours."},
    {"print-preset", 0, NULL, read_switch, AT(print_preset),
     "Prints the clip's preset, and renders nothing."},
    {"json", 0, NULL, read_switch, AT(json), "Prints each overshoot and settle time, and renders nothing."},
    {"set", 0, "NAME=VALUE", read_repeated, AT(assignments),
     "Overrides a variable, or a path such as canvas.size=[360,640]."},
    {"pointer", 0, "FILE", read_text, AT(options.pointer),
     "Replays this recording in place of the preset's pointer."},
    {"fit", 0, NULL, read_switch, AT(options.fit), "Scales the recording into the canvas."},
    {"columns", 0, "MAP", read_text, AT(options.columns),
     "Which of the recording's columns are which: time=ts,x=3,y=4."},
    {"time-unit", 0, "s|ms|us|ns", read_text, AT(options.time_unit), "The unit of the recording's times."},
    {"duration", 0, "SECONDS", read_length, AT(options.duration), "The clip's length."},
    {"at", 0, "SECONDS", read_moment, AT(options),
     "The moment for a .png, .svg or .pdf still; by default the last."},
    {"from", 0, "SECONDS", read_time, AT(options.from), "Starts there."},
    {"from", 0, "PRESET", read_text, AT(model), "Copies this preset, with its comments.", "from-preset"},
    {"to", 0, "SECONDS", read_length, AT(options.to), "Ends there."},
    {"fps", 0, "N", read_positive, AT(options.fps), "Frames a second. It never changes the motion."},
    {"scale", 0, "N", read_positive, AT(options.scale), "Pixels for each canvas unit."},
    {"width", 0, "PIXELS", read_count, AT(options.width), "The output's width."},
    {"height", 0, "PIXELS", read_count, AT(options.height), "The output's height."},
    {"quality", 0, "normal|draft|best", read_choice, AT(options.quality),
     "Trades size and time for quality."},
    {"max-size", 0, "SIZE", read_bytes, AT(options.max_size),
     "Makes each GIF, WebP, MP4 or WebM fit, as in 500k."},
    {"loop", 0, "forever|once|seamless", read_choice, AT(options.loop),
     "How a preview repeats; seamless writes one lap with no jump."},
    {"format", 0, "LIST", read_text, AT(batch.formats),
     "The formats to write, such as mp4,gif; by default mp4."},
    {"shard", 0, "K/N", read_shard, AT(batch), "Takes only the Kth of N even shares of the clips, from 1."},
    {"list", 0, NULL, read_switch, AT(list), "Prints the files' paths, and renders nothing."},
    {"trace", 0, NULL, read_switch, AT(trace), "Prints the states that the window shows, as 'trace' does."},
    {"jobs", 'j', "N", read_count, AT(options.jobs), "Threads; by default one for each processor."},
    {"force", 0, NULL, read_switch, AT(force), "Replaces what is already there."},
    {"quiet", 'q', NULL, read_switch, AT(quiet), "Prints only results and errors."},
    {"help", 'h', NULL, read_switch, AT(help), "Shows this help."},
    {0},
};

bool command_takes(const command *c, const flag *f)
{
    g_autofree char *taken = g_strconcat(" ", c->flags, " quiet help ", NULL);
    g_autofree char *word = g_strconcat(" ", f->alias ? f->alias : f->name, " ", NULL);
    return strstr(taken, word) != NULL;
}

// Finds the flag, and the value that is joined to it, as in `--fps=30` and `-j2`.
static const flag *find_flag(const command *c, const char *argument, const char **joined)
{
    const bool is_long = argument[1] == '-';
    const size_t length = is_long ? strcspn(argument + 2, "=") : 1;
    const char *rest = argument + 1 + is_long + length;
    *joined = *rest ? rest + is_long : NULL;
    for (const flag *f = all_flags; f->name; f++) {
        const bool matches = is_long
                                 ? strlen(f->name) == length && strncmp(f->name, argument + 2, length) == 0
                                 : f->letter == argument[1];
        if (matches && command_takes(c, f))
            return f;
    }
    return NULL;
}

static bool read_flag(const command *c, char ***next, invocation *call)
{
    const char *argument = **next, *value = NULL;
    const flag *f = find_flag(c, argument, &value);
    if (!f || (value && !f->value)) {
        console_say("%s takes no flag '%s'; see 'springreel %s --help'", c->name, argument, c->name);
        return false;
    }
    if (f->value && !value)
        value = *++*next;
    const char *wanted = f->value && !value ? f->value : f->read(f, value, (char *)call + f->offset);
    if (wanted && value)
        console_say("--%s cannot be '%s'; give %s", f->name, value, wanted);
    else if (wanted)
        console_say("--%s needs a value; write --%s %s", f->name, f->name, wanted);
    return !wanted;
}

bool read_arguments(const command *c, char **arguments, invocation *call)
{
    bool takes_flags = true;
    for (char **next = arguments; *next; next++) {
        if (takes_flags && strcmp(*next, "--") == 0)
            takes_flags = false;
        else if (!takes_flags || **next != '-' || !(*next)[1])
            g_ptr_array_add(call->operands, *next);
        else if (!read_flag(c, &next, call))
            return false;
    }
    if (call->help || (call->operands->len >= c->least && call->operands->len <= c->most))
        return true;
    console_say("too %s arguments; write: springreel %s %s", call->operands->len < c->least ? "few" : "many",
                c->name, c->operands);
    return false;
}

bool apply_assignments(const invocation *call, reel_preset *preset, reel_error *error)
{
    for (guint i = 0; i < call->assignments->len; i++) {
        if (!reel_preset_set(preset, call->assignments->pdata[i], error))
            return false;
    }
    return true;
}

reel_preset *load_preset(const invocation *call, const char *name, reel_error *error)
{
    g_autoptr(reel_preset) preset = reel_preset_open(name, &call->options, error);
    return preset && apply_assignments(call, preset, error) ? g_steal_pointer(&preset) : NULL;
}
