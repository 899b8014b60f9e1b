// Receipts and plans as JSON.
#pragma once

#include "pipeline/batch.h"

/// Takes a receipt that is valid during the call.
typedef void reel_receipt_sink(void *user, const reel_receipt *receipt);

/// Fails, saying what to do, unless the file is a manifest that this version understands.
bool reel_manifest_read(const char *path, reel_receipt_sink *sink, void *user, GError **error);

/// @param others Receipts to keep for files that are not ready in this plan.
bool reel_manifest_write(const char *path, const reel_batch_plan *plan, const GPtrArray *others,
                         GError **error);

/// Appends the manifest's list of clips.
void reel_manifest_append_clips(const reel_batch_plan *plan, GString *text);

/// A journal is a receipt a line. Lines that were cut short are passed over.
void reel_journal_read(const char *path, reel_receipt_sink *sink, void *user);
void reel_journal_append(const reel_receipt *receipt, GString *text);
