/// @file
/// springreel: presets and pointer input in, exact clips out.
///
/// The library never prints or exits, and ignores the locale. A call that can fail returns false or NULL and
/// fills in its reel_error, which may be NULL. Calls on different objects may run on different threads at
/// once, and so may calls that take the same object as const. Text is UTF-8, and times are seconds.
#ifndef SPRINGREEL_H
#define SPRINGREEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define REEL_API __attribute__((visibility("default")))

REEL_API const char *reel_version(void);

typedef enum reel_status {
    REEL_OK,
    REEL_BAD_INPUT, ///< A preset, or a file that it names, is wrong.
    REEL_BAD_USAGE, ///< An argument or an option is wrong.
    REEL_FAILED,    ///< The work could not be done: a full disk, a missing encoder.
    REEL_CANCELLED,
} reel_status;

/// Why a call failed. The caller provides the storage, so there is nothing to free.
typedef struct reel_error {
    reel_status status;
    /// For people: "ball.yaml:7:14: what is wrong; what to do", then the line and a caret. It may list
    /// several.
    char message[12288];
} reel_error;

/// Takes the next piece of a text. Returning false cancels the call that is writing it.
typedef bool reel_writer(void *user, const char *text, size_t length);

// Presets

/// A preset as written, with its overrides. The files that it names are read when it is used.
typedef struct reel_preset reel_preset;

/// @param name A path, or a shipped preset's name.
REEL_API reel_preset *reel_preset_load(const char *name, reel_error *error);

/// @param name Labels messages and names the default output. A ".json" name makes @p text JSON, and relative
/// paths
///             start from its folder.
REEL_API reel_preset *reel_preset_parse(const char *name, const char *text, reel_error *error);

/// Overrides a variable ("g=2") or a path ("canvas.size=[360,640]").
REEL_API bool reel_preset_set(reel_preset *preset, const char *assignment, reel_error *error);

REEL_API void reel_preset_free(reel_preset *preset);

/// Writes a table of the shipped presets, with their titles and variables.
REEL_API bool reel_list_presets(reel_writer *write, void *user, reel_error *error);

/// Writes the JSON Schema of presets.
REEL_API bool reel_write_schema(reel_writer *write, void *user, reel_error *error);

/// Writes the reference of every key, as Markdown.
REEL_API bool reel_write_reference(reel_writer *write, void *user, reel_error *error);

/// Writes a YAML preset to @p path, and beside it .springreel.schema.json, which its first line names for
/// editors.
/// @param model Copied as it was written, with its relative paths adjusted; NULL for a starter.
/// @param replace Without it, an existing preset is an error, and an existing schema is kept.
REEL_API bool reel_write_starter(const char *path, const reel_preset *model, bool replace, reel_error *error);

// Rendering

typedef enum reel_quality { REEL_QUALITY_NORMAL, REEL_QUALITY_DRAFT, REEL_QUALITY_BEST } reel_quality;
typedef enum reel_loop { REEL_LOOP_FOREVER, REEL_LOOP_ONCE, REEL_LOOP_SEAMLESS } reel_loop;

/// A file that was written. It is valid during the callback.
typedef struct reel_written {
    const char *path;
    int64_t bytes;
    int width, height; ///< These and the rest are 0 for subtitles.
    int frame_count;
    double fps;
} reel_written;

/// Zero in any member means the preset's own value, or the default. A NULL reel_options is all zeros.
typedef struct reel_options {
    const char *pointer;   ///< A recording, in place of the preset's pointer.
    bool fit;              ///< Scales the recording into the canvas.
    const char *columns;   ///< Which of its columns are which: "time=ts,x=3,y=4".
    const char *time_unit; ///< "s", "ms", "us" or "ns".
    bool live;             ///< The pointer will be pushed to a player, so no recording is read.

    double duration, fps;
    double scale; ///< Give one of `scale`, `width` and `height`.
    int width, height;
    double from, to; ///< Renders only this range.
    bool has_at;
    double at; ///< The moment for stills; without `has_at`, the last frame.
    reel_quality quality;
    reel_loop loop;
    int64_t max_size; ///< In bytes, for each GIF, WebP, MP4 and WebM.
    int jobs;         ///< Threads; by default one for each processor.

    /// The callbacks may be NULL, and are never called two at a time.
    void *user;
    /// Called often; returning false cancels. @p total is 0 while the amount of work is not yet known.
    bool (*progress)(void *user, int64_t done, int64_t total);
    /// Something that the user should know, though it is no error.
    void (*note)(void *user, const char *message);
    void (*written)(void *user, const reel_written *file);
    /// Names each file that the preset uses, even if that is missing or the call goes on to fail.
    void (*uses)(void *user, const char *path);
} reel_options;

/// reel_preset_load, which also names the preset's own files to `uses`.
REEL_API reel_preset *reel_preset_open(const char *name, const reel_options *options, reel_error *error);

/// Renders to each of @p paths, whose extensions pick the formats; one that ends in '/' is a folder of PNGs.
/// With no paths it writes out/NAME.mp4, or out/NAME.png for a still. On failure, what was at each path is
/// left as it was.
REEL_API bool reel_render(const reel_preset *preset, const char *const *paths, size_t path_count,
                          const reel_options *options, reel_error *error);

/// Finds the mistakes that a render would, short of drawing.
REEL_API bool reel_check(const reel_preset *preset, const reel_options *options, reel_error *error);

/// Writes each body's state at each tick, as CSV.
REEL_API bool reel_trace(const reel_preset *preset, const reel_options *options, reel_writer *write,
                         void *user, reel_error *error);

/// Writes any recording as native CSV, in its own coordinates, from time 0.
REEL_API bool reel_convert_pointer(const char *path, const reel_options *options, reel_writer *write,
                                   void *user, reel_error *error);

// Comparing curves

enum { REEL_MAX_COMPARED = 8 };

typedef enum reel_compare_scene {
    REEL_SCENE_SLIDE,
    REEL_SCENE_SCALE,
    REEL_SCENE_FADE,
    REEL_SCENE_FOLLOW, ///< The curves chase a scripted pointer, or the options' recording.
} reel_compare_scene;

typedef enum reel_theme { REEL_THEME_LIGHT, REEL_THEME_DARK } reel_theme;

typedef struct reel_comparison {
    const char *const *curves;
    size_t count;
    const char *const *labels; ///< None, or one for each curve; "" keeps the curve's own text.
    size_t label_count;
    reel_compare_scene scene;
    reel_theme theme;
} reel_comparison;

/// Writes a YAML preset, for reel_preset_parse, that shows the curves side by side. The options' duration and
/// recording become part of it.
REEL_API bool reel_compare_preset(const reel_comparison *comparison, const reel_options *options,
                                  reel_writer *write, void *user, reel_error *error);

/// Writes JSON, `[{curve, overshoot, settle_time}, ...]`: the fraction of the distance, and the seconds until
/// it stays within 1%, which is null past 60 s.
REEL_API bool reel_compare_figures(const reel_comparison *comparison, reel_writer *write, void *user,
                                   reel_error *error);

// Batches

/// Zero in any member means the default. A NULL reel_batch_options is all zeros.
typedef struct reel_batch_options {
    const char *folder;     ///< By default "out".
    const char *formats;    ///< Extensions between commas; by default "mp4".
    int shard, shard_count; ///< Takes only share `shard`, counted from 1, of `shard_count`.
    bool force;             ///< Renders clips that are up to date too.
} reel_batch_options;

/// How many clips had each outcome.
typedef struct reel_batch_tally {
    size_t rendered, skipped, failed;
} reel_batch_tally;

/// Renders each sweep combination of each preset, unless it is up to date, and writes the folder's manifest
/// and gallery. A clip that fails does not stop the others; the call then fails, listing them. The callbacks
/// may come from any thread.
/// @param tally Filled in even on failure. May be NULL.
REEL_API bool reel_batch(const reel_preset *const *presets, size_t preset_count,
                         const reel_batch_options *batch, const reel_options *options,
                         reel_batch_tally *tally, reel_error *error);

/// Writes the path of each file in that batch, one a line, and renders nothing.
REEL_API bool reel_batch_list(const reel_preset *const *presets, size_t preset_count,
                              const reel_batch_options *batch, reel_writer *write, void *user,
                              reel_error *error);

// The player

/// Gives any frame on demand: the same pixels that a render encodes. Use each from one thread at a time.
typedef struct reel_player reel_player;

typedef struct reel_player_info {
    int width, height; ///< In pixels.
    double scale;      ///< Pixels for each canvas unit.
    double duration, fps, tick_rate;
    bool is_sequence;
    bool reframes; ///< The preset has keys, such as `pointer.speed`, that change how a recording plays.
} reel_player_info;

typedef struct reel_rect {
    int left, top, right, bottom; ///< In pixels; `right` and `bottom` are just outside it.
} reel_rect;

typedef struct reel_frame {
    int width, height;
    int stride;             ///< In pixels.
    const uint32_t *pixels; ///< Premultiplied 0xAARRGGBB, valid until the player's next frame or resize.
    reel_rect changed;      ///< Outside it, the pixels are those of the player's last frame.
} reel_frame;

/// @p preset must outlive the player.
REEL_API reel_player *reel_player_new(const reel_preset *preset, const reel_options *options,
                                      reel_error *error);
REEL_API void reel_player_free(reel_player *player);
REEL_API reel_player_info reel_player_get_info(const reel_player *player);

/// Draws at the largest size that fits in that many pixels, up to the limit. The motion is unchanged.
REEL_API void reel_player_resize(reel_player *player, int width, int height);

/// Turns a point of the frame from pixels into the canvas units of a panel.
/// @param panel Counts from 0. If it is negative, the nearest panel is used.
/// @return The panel that was used.
REEL_API int reel_player_to_canvas(const reel_player *player, int panel, double *x, double *y);

/// Adds a pointer sample, in canvas units. The first replaces the preset's script or recording. Times must
/// not go back, and one that the player has already passed takes effect in the next tick.
REEL_API bool reel_player_push_pointer(reel_player *player, double time, double x, double y, bool down,
                                       reel_error *error);

/// Any time from 0 to 2 hours. Going forward is quick; going back simulates again from the start.
REEL_API bool reel_player_frame_at(reel_player *player, double time, reel_frame *frame, reel_error *error);

/// Writes the rows of reel_trace for the tick that the last frame reached, unless they were the last that it
/// wrote. The first call starts with the header.
REEL_API bool reel_player_trace(reel_player *player, reel_writer *write, void *user, reel_error *error);

/// Saves the pushed samples as a native recording, which replays exactly as the player ran.
REEL_API bool reel_player_save_pointer(const reel_player *player, const char *path, reel_error *error);

/// Finds out early whether the recording could be saved, and the clips rendered. It creates their folders.
REEL_API bool reel_player_check_outputs(const reel_player *player, const char *recording,
                                        const char *const *clips, size_t clip_count, reel_error *error);

#ifdef __cplusplus
}
#endif

#endif
