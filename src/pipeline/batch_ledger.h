// What a folder remembers: the receipts in its manifests, and in the journals of runs that have not ended.
//
// A run adds each receipt to a journal of its own before the file gets its name, so it can be killed at any
// moment. At its end it merges the journal into its manifest. Runs never write to the same file in place.
#pragma once

#include "pipeline/batch.h"

typedef struct reel_ledger reel_ledger;

/// Creates the folder, and reads what it remembers. The plan must outlive the ledger.
reel_ledger *reel_ledger_open(const reel_batch_plan *plan, GError **error);
void reel_ledger_free(reel_ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reel_ledger, reel_ledger_free)

/// The receipt that vouches for the bytes now in the file, as made from that hash; or NULL. For any thread.
const reel_receipt *reel_ledger_find(const reel_ledger *ledger, const char *file, const reel_digest *hash);

/// For one thread at a time.
bool reel_ledger_add(reel_ledger *ledger, const reel_receipt *receipt, GError **error);

/// Writes the manifest and, if asked, the gallery.
bool reel_ledger_close(reel_ledger *ledger, bool with_gallery, GError **error);
