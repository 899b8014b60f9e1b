// What the commands share. The program uses the library through its public header alone.
#pragma once

#include <glib.h>

#include "springreel.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_preset, reel_preset_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_player, reel_player_free)

enum { EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2, EXIT_INTERRUPTED = 130 };

/// A command line, read.
typedef struct invocation {
    GPtrArray *operands, *outputs, *assignments;
    reel_options options;
    reel_batch_options batch;
    bool quiet, help, force, list, trace;

    // For `compare`.
    GPtrArray *labels;
    reel_compare_scene scene;
    reel_theme theme;
    bool print_preset, json;

    // For `new`.
    const char *model;
} invocation;

typedef struct flag flag;

/// Reads a flag's value into its place in the invocation. Gives NULL, or what the value should have been.
typedef const char *flag_reader(const flag *f, const char *value, void *place);

/// The one description of a flag: parsing, help, the man page and the completions all come from it.
struct flag {
    const char *name;
    char letter;
    const char *value; ///< Its value's name, or its choices as "a|b"; NULL for a switch.
    flag_reader *read;
    size_t offset;
    const char *doc;
    const char *alias; ///< What commands list it as, where another flag has its name.
};

typedef struct command {
    const char *name;
    const char *operands; ///< As the help shows them.
    unsigned least, most; ///< How many it takes.
    const char *flags;    ///< The names of those it takes, between spaces.
    const char *doc;
    int (*run)(invocation *call);
} command;

/// Each ends with a zeroed row.
extern const flag all_flags[];
extern const command *const all_commands[];

#define POINTER_FLAGS "pointer fit columns time-unit"
#define SCENE_FLAGS "set duration " POINTER_FLAGS
#define SIZE_FLAGS "fps scale width height"
#define ENCODING_FLAGS SIZE_FLAGS " quality max-size loop jobs"

bool command_takes(const command *c, const flag *f);

/// Prints what is wrong, if anything is.
bool read_arguments(const command *c, char **arguments, invocation *call);

void print_overview(void);
void print_command_help(const command *c);

bool apply_assignments(const invocation *call, reel_preset *preset, reel_error *error);

/// Loads a preset and applies `--set`.
reel_preset *load_preset(const invocation *call, const char *name, reel_error *error);

/// Catches signals, and sets the callbacks that show progress, notes and written files.
void console_attach(invocation *call);
bool console_interrupted(void);

/// The time that the next render takes is counted from now.
void console_restart_clock(void);

/// A reel_writer.
bool console_write(void *user, const char *text, size_t length);

/// Prints a message on a line of its own.
void console_say(const char *format, ...) G_GNUC_PRINTF(1, 2);

/// Fills in @p error, and gives false.
bool cli_fail(reel_error *error, reel_status status, const char *format, ...) G_GNUC_PRINTF(3, 4);

/// Prints the error if there was one, and gives the exit status.
int console_finish(bool succeeded, const reel_error *error);
