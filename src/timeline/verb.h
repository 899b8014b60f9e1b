// What a script verb is.
#pragma once

#include "timeline/timeline.h"

/// The pointer, as a running verb sees it.
typedef struct reel_hand {
    reel_actor actor; ///< Its scope's `verb_time` is the seconds since the verb began.
    reel_vec origin;  ///< Where the verb began.
    double began, share;
    bool done; ///< This is the verb's last call, with a share of 1.
    reel_pointer_event now;
    GArray *events;
} reel_hand;

/// Every verb's arguments start with this, which its table or its `prepare` fills in.
typedef struct reel_verb_span {
    double seconds;
    double inner_verbs; ///< How many more it runs.
} reel_verb_span;

typedef struct reel_verb_type {
    reel_kind kind;
    /// Called in each tick that the verb covers. NULL if it does nothing itself.
    void (*perform)(const void *args, reel_hand *hand);
} reel_verb_type;

typedef struct reel_repeat_args {
    reel_verb_span span;
    int times;
    reel_items script;
} reel_repeat_args;

extern const reel_verb_type reel_verb_repeat;

/// Presses or releases where the hand now is.
void reel_hand_button(reel_hand *hand, bool down);

/// A script's total, refused if it is past the limits.
bool reel_script_span(const reel_items *script, double times, reel_pos pos, reel_verb_span *span,
                      GError **error);
