// The terminal: results on stdout, and progress and messages on stderr.
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "cli.h"

enum { BAR_CELLS = 30, REDRAW_MICROSECONDS = 100000 };

static atomic_int interrupted;

static struct {
    bool quiet, has_terminal, bar_is_showing;
    gint64 started, bar_started, bar_drawn;
    int64_t last_done;
    int write_error;
} console;

static void on_signal(int number G_GNUC_UNUSED)
{
    interrupted = 1;
}

bool console_interrupted(void)
{
    return interrupted;
}

static void erase_bar(void)
{
    if (console.bar_is_showing)
        fputs("\r\033[K", stderr);
    console.bar_is_showing = false;
}

void console_say(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    // A preset's text must not drive the terminal.
    for (char *at = message; *at; at++) {
        if (g_ascii_iscntrl(*at) && *at != '\n')
            *at = '?';
    }
    erase_bar();
    fprintf(stderr, "%s\n", message);
}

static void draw_bar(int64_t done, int64_t total, gint64 now)
{
    const double share = (double)done / (double)total;
    const int seconds_left =
        (int)((double)(now - console.bar_started) / G_USEC_PER_SEC * (1 - share) / share + 0.999);
    g_autoptr(GString) bar = g_string_new(NULL);
    for (int cell = 0; cell < BAR_CELLS; cell++)
        g_string_append(bar, cell < share * BAR_CELLS ? "█" : "░");
    fprintf(stderr, "\r%s %3d%%  %d:%02d left\033[K", bar->str, (int)(share * 100), seconds_left / 60,
            seconds_left % 60);
    console.bar_is_showing = true;
    console.bar_drawn = now;
}

static bool on_progress(void *user G_GNUC_UNUSED, int64_t done, int64_t total)
{
    if (console.has_terminal && !console.quiet && done > 0 && total > 0) {
        const gint64 now = g_get_monotonic_time();
        if (!console.bar_started || done < console.last_done)
            console.bar_started = console.bar_drawn = now;
        console.last_done = done;
        if (now - console.bar_drawn >= REDRAW_MICROSECONDS)
            draw_bar(done, total, now);
    }
    return !interrupted;
}

static void on_note(void *user G_GNUC_UNUSED, const char *message)
{
    if (!console.quiet)
        console_say("note: %s", message);
}

static void on_written(void *user G_GNUC_UNUSED, const reel_written *file)
{
    if (console.quiet)
        return;
    const double kilobytes = (double)file->bytes / 1024;
    const bool in_megabytes = kilobytes >= 1000;
    g_autoptr(GString) shape = g_string_new(NULL);
    if (file->width)
        g_string_append_printf(shape, ", %dx%d", file->width, file->height);
    if (file->frame_count > 1)
        g_string_append_printf(shape, ", %.2f s at %.4g fps", file->frame_count / file->fps, file->fps);
    console_say("%s: %.1f %s%s, rendered in %.2f s", file->path, in_megabytes ? kilobytes / 1024 : kilobytes,
                in_megabytes ? "MB" : "KB", shape->str,
                (double)(g_get_monotonic_time() - console.started) / G_USEC_PER_SEC);
}

void console_restart_clock(void)
{
    console.started = g_get_monotonic_time();
}

void console_attach(invocation *call)
{
    console.quiet = call->quiet;
    console.has_terminal = isatty(STDERR_FILENO);
    console_restart_clock();
    call->options.progress = on_progress;
    call->options.note = on_note;
    call->options.written = on_written;

    // A second signal kills at once. A closed pipe and a file past its quota are errors like any other.
    const struct sigaction cancel = {.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGINT, &cancel, NULL);
    sigaction(SIGTERM, &cancel, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN)
        sigaction(SIGHUP, &cancel, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool console_write(void *user G_GNUC_UNUSED, const char *text, size_t length)
{
    if (fwrite(text, 1, length, stdout) != length)
        console.write_error = errno;
    return !console.write_error && !interrupted;
}

bool cli_fail(reel_error *error, reel_status status, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    error->status = status;
    g_vsnprintf(error->message, sizeof error->message, format, args);
    va_end(args);
    return false;
}

int console_finish(bool succeeded, const reel_error *error)
{
    erase_bar();
    if (fflush(stdout) != 0)
        console.write_error = errno;
    if (interrupted && !succeeded) {
        console_say("interrupted");
        return EXIT_INTERRUPTED;
    }
    if (console.write_error) {
        // A reader that has had enough, such as `head`, needs no message.
        if (console.write_error != EPIPE)
            console_say("cannot write the result: %s", g_strerror(console.write_error));
        return EXIT_BAD_INPUT;
    }
    if (succeeded)
        return 0;
    if (*error->message)
        console_say("%s", error->message);
    return error->status == REEL_BAD_USAGE ? EXIT_BAD_USAGE : EXIT_BAD_INPUT;
}
