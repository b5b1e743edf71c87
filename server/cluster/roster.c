#include "cluster/roster.h"

#include "base/memory.h"
#include "base/text.h"
#include "cluster/mirror.h"
#include "cluster/nodes.h"
#include "os/clock.h"

#include <search.h>
#include <string.h>

Tenancy *roster_find(const Cluster *cluster, const char *id) {
    Tenancy **found = tfind(id, &cluster->tenancies_by_id, text_compare);
    return found ? *found : NULL;
}

static Tenancy *find_or_add(Cluster *cluster, const char *id) {
    Tenancy *tenancy = roster_find(cluster, id);
    if (!tenancy) {
        tenancy = memory_alloc(1, sizeof *tenancy);
        text_copy(tenancy->id, sizeof tenancy->id, id);
        tenancy->worker = WORKER_CLUSTER;
        LIST_INSERT_HEAD(&cluster->tenancies, tenancy, link);
        if (!tsearch(tenancy, &cluster->tenancies_by_id, text_compare)) {
            abort(); // Out of memory.
        }
    }
    return tenancy;
}

void roster_remove(Cluster *cluster, Tenancy *tenancy, int close_code) {
    if (tenancy->owner == cluster->self.name) {
        nodes_send_to_all(cluster,
                          (Note){.kind = NOTE_ENDED, .id = tenancy->id, .number = close_code});
    }
    directory_remove_remote(cluster->hub->directory, tenancy->id);
    mirror_end(cluster, tenancy, close_code);
    tdelete(tenancy, &cluster->tenancies_by_id, text_compare);
    LIST_REMOVE(tenancy, link);
    free(tenancy);
}

// To one node, or to all if that is 0.
static void announce(Cluster *cluster, const Tenancy *tenancy, uint64_t node, bool with_result) {
    Listing listing;
    Packet *result = NULL;
    if (!tenancy_is_here(tenancy) || !directory_find(cluster->hub->directory, tenancy->id, &listing,
                                                     with_result ? &result : NULL)) {
        return;
    }
    Buffer body = {0};
    Buffer text = {.data = result ? (uint8_t *)packet_payload(result) : NULL,
                   .size = result ? packet_payload_size(result) : 0};
    Archive archive = archive_saving(&body);
    note_archive_listing(&archive, &listing);
    archive_buffer(&archive, &text);
    Note note =
        note_with((Note){.kind = NOTE_LISTING, .id = tenancy->id, .key = tenancy->term}, &body);
    // The results phase is listed together with its result, and nothing changes after that.
    if (node) {
        nodes_send(cluster, node, note);
    } else if (with_result || listing.status.phase != PHASE_RESULTS) {
        nodes_send_to_all(cluster, note);
    }
    packet_release(result);
    buffer_free(&body);
}

// The journal orders claims, so of two that both seemed to succeed, the later stands.
static bool is_successor(const Tenancy *tenancy, uint64_t term) {
    return term > tenancy->term || (term == tenancy->term && tenancy->owner == 0);
}

static void change_owner(Cluster *cluster, Tenancy *tenancy, uint64_t owner, uint64_t term,
                         const Listing *listing) {
    if (tenancy_is_here(tenancy)) {
        hub_post(cluster->hub, tenancy->worker, tenancy->id, (Letter){.kind = LETTER_LET_GO});
    }
    tenancy->owner = owner;
    tenancy->term = term;
    tenancy->epoch = listing->epoch;
    tenancy->worker = listing->worker;
    tenancy->vacant_ms = tenancy->moving_until_ms = 0;
    mirror_follow(cluster, tenancy);
}

void roster_list(Cluster *cluster, const char *id, uint64_t term) {
    Listing listing;
    if (!directory_find(cluster->hub->directory, id, &listing, NULL) ||
        listing.worker == WORKER_CLUSTER) {
        return;
    }
    Tenancy *tenancy = find_or_add(cluster, id);
    if (is_successor(tenancy, term)) {
        tenancy->worker = WORKER_CLUSTER;
        change_owner(cluster, tenancy, cluster->self.name, term, &listing);
    } else if (tenancy->owner != cluster->self.name) {
        hub_post(cluster->hub, listing.worker, id, (Letter){.kind = LETTER_LET_GO});
    }
    announce(cluster, tenancy, 0, true);
}

void roster_vacate(Cluster *cluster, Tenancy *tenancy) {
    tenancy->worker = WORKER_CLUSTER;
    tenancy->vacant_ms = clock_now_ms();
    cluster->next_survey_ms = 0;
}

void roster_take_listing(Cluster *cluster, uint64_t from, const Note *note) {
    Listing listing = {.worker = WORKER_CLUSTER};
    Buffer text = {0};
    Archive archive = note_open(note);
    text_copy(listing.id, sizeof listing.id, note->id);
    note_archive_listing(&archive, &listing);
    archive_buffer(&archive, &text);
    Packet *result = text.size > 0 ? packet_from_buffer(PACKET_TEXT, &text) : NULL;
    Tenancy *tenancy = archive.damaged ? NULL : find_or_add(cluster, note->id);
    if (tenancy && is_successor(tenancy, note->key)) {
        change_owner(cluster, tenancy, from, note->key, &listing);
    }
    if (tenancy && tenancy->owner == from) {
        directory_put_remote(cluster->hub->directory, &listing, result);
    }
    packet_release(result);
}

void roster_introduce(Cluster *cluster, uint64_t node) {
    Tenancy *tenancy = NULL;
    LIST_FOREACH(tenancy, &cluster->tenancies, link) {
        announce(cluster, tenancy, node, true);
    }
}

// Its sessions stay listed, so that their links and codes work while another node takes them.
void roster_lose_node(Cluster *cluster, uint64_t node) {
    Tenancy *tenancy = NULL;
    LIST_FOREACH(tenancy, &cluster->tenancies, link) {
        mirror_lose_node(cluster, tenancy, node);
        if (tenancy->owner == node) {
            tenancy->owner = 0;
            roster_vacate(cluster, tenancy);
        }
    }
    cluster->next_survey_ms = 0;
    for (int worker = 0; worker < cluster->hub->workers; worker++) {
        hub_post(cluster->hub, worker, "", (Letter){.kind = LETTER_NODE_GONE, .node = node});
    }
}

void roster_refresh(Cluster *cluster) {
    Tenancy *tenancy = NULL;
    LIST_FOREACH(tenancy, &cluster->tenancies, link) {
        announce(cluster, tenancy, 0, false);
    }
}
