#include "cluster/handover.h"

#include "cluster/chore.h"
#include "cluster/nodes.h"
#include "cluster/roster.h"
#include "os/clock.h"

// A match is stopped only when its turn has come, so its pause does not grow with the node's load.
// One that no node has taken in time is claimed back, like any that has no owner.
enum {
    HANDOVERS_AT_ONCE = 4,
    HANDOVER_TIMEOUT_MS = 5000,
    MAX_JOURNAL_LAG_MS = 500
};

static bool is_live(const Cluster *cluster, const Tenancy *tenancy) {
    Listing listing;
    return directory_find(cluster->hub->directory, tenancy->id, &listing, NULL) &&
           listing.status.phase != PHASE_RESULTS;
}

void handover_begin(Cluster *cluster) {
    uint64_t now_ms = clock_now_ms();
    int moving = 0;
    Tenancy *tenancy = NULL;
    LIST_FOREACH(tenancy, &cluster->tenancies, link) {
        moving += tenancy->moving_until_ms > now_ms && is_live(cluster, tenancy);
    }
    // While JetStream elects a leader, a match is better off where it is.
    StoreHealth journal =
        cluster->is_retiring ? (StoreHealth){.failing = true} : store_health(cluster->hub->store);
    bool may_begin = !journal.failing && journal.lag_ms < MAX_JOURNAL_LAG_MS;
    LIST_FOREACH(tenancy, &cluster->tenancies, link) {
        if (!may_begin || moving >= HANDOVERS_AT_ONCE) {
            break;
        }
        if (tenancy_is_here(tenancy) && tenancy->moving_until_ms <= now_ms &&
            is_live(cluster, tenancy)) {
            const Node *heir = nodes_reserve(cluster);
            if (!heir) {
                break;
            }
            tenancy->heir = heir->standing.name;
            tenancy->moving_until_ms = now_ms + HANDOVER_TIMEOUT_MS;
            hub_post(cluster->hub, tenancy->worker, tenancy->id,
                     (Letter){.kind = LETTER_LET_GO, .number = true});
            moving++;
        }
    }
    cluster->counts.handing_over = moving;
}

static bool save_and_release(Chore *chore) {
    bool saved = chore_flush(chore->cluster);
    if (saved) {
        nats_store_release(chore->cluster->hub->store, chore->id);
    }
    return saved;
}

static void offer(Chore *chore) {
    if (chore->succeeded && chore->node) {
        Archive archive = archive_saving(&chore->list);
        note_archive_handover(&archive, &chore->handover);
        nodes_send(chore->cluster, chore->node,
                   note_with((Note){.kind = NOTE_OFFER, .id = chore->id}, &chore->list));
    }
}

void handover_take_released(Cluster *cluster, Tenancy *tenancy, const Letter *letter) {
    uint64_t heir = 0;
    if (tenancy && tenancy_is_here(tenancy)) {
        heir = letter->number ? tenancy->heir : 0;
        roster_vacate(cluster, tenancy);
    } else if (!tenancy) {
        directory_remove_remote(cluster->hub->directory, letter->id);
    }
    chore_start(cluster, letter->id,
                (Chore){.work = save_and_release,
                        .follow_up = offer,
                        .node = heir,
                        .handover = letter->handover});
}

static bool accept_offer(Chore *chore) {
    JournalHead head;
    Error error;
    return nats_store_peek(chore->cluster->hub->store, chore->id, &head, &error) &&
           head.writer == chore->node && head.rules == RULES_VERSION &&
           chore_claim(chore, &head, &chore->handover);
}

static void answer_offer(Chore *chore) {
    nodes_send(chore->cluster, chore->node,
               (Note){.kind = NOTE_OFFER_ANSWER, .id = chore->id, .number = chore->succeeded});
}

void handover_read_note(Cluster *cluster, Tenancy *tenancy, uint64_t from, const Note *note) {
    if (note->kind == NOTE_OFFER) {
        Chore chore = {.work = accept_offer, .follow_up = answer_offer, .node = from};
        Archive archive = note_open(note);
        note_archive_handover(&archive, &chore.handover);
        chore_start(cluster, note->id, chore);
    } else if (note->number) {
        cluster->counts.handed_over++;
        handover_begin(cluster);
    } else if (tenancy && tenancy->vacant_ms) {
        tenancy->moving_until_ms = 0;
        cluster->next_survey_ms = 0;
    }
}
