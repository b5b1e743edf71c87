#include "cluster/questions.h"

#include "base/text.h"
#include "cluster/nodes.h"
#include "os/clock.h"
#include "sessions/opening.h"

enum {
    CATCH_UP_TIMEOUT_MS = 500,
    PLACE_TIMEOUT_MS = 3000
};

// It lives on the stack of the thread that waits for it.
typedef struct Question {
    Cluster *cluster;
    uv_sem_t done;
    uint64_t number;
    uint64_t deadline_ms;
    int awaited;
    int silent;   // Hosts that were not worth asking.
    Buffer order; // The body of a NOTE_CREATE.
    int rules;    // Of that order.
    Listing *placed;
    LIST_ENTRY(Question) link;
} Question;

static void begin(Question *question, int timeout_ms) {
    question->number = ++question->cluster->questions_asked;
    question->deadline_ms = clock_now_ms() + timeout_ms;
    LIST_INSERT_HEAD(&question->cluster->questions, question, link);
}

static void finish(Question *question) {
    LIST_REMOVE(question, link);
    uv_sem_post(&question->done);
}

static void run(Question *question, MailboxFunction *start) {
    if (uv_sem_init(&question->done, 0) != 0) {
        abort();
    }
    if (mailbox_post(question->cluster->thread.mailbox, start, question)) {
        uv_sem_wait(&question->done);
    }
    uv_sem_destroy(&question->done);
}

// Channels keep order, so a node's answer comes after every listing that it had to send.
static void ping_all(void *argument) {
    Question *question = argument;
    begin(question, CATCH_UP_TIMEOUT_MS);
    Node *node = NULL;
    LIST_FOREACH(node, &question->cluster->nodes, link) {
        bool hosts = node->heartbeat.capacity > 0;
        if (hosts && node_is_answering(node)) {
            question->awaited++;
            nodes_send(question->cluster, node->heartbeat.name,
                       (Note){.kind = NOTE_PING, .key = question->number});
        } else if (hosts) {
            question->silent++;
        }
    }
    if (question->awaited == 0) {
        finish(question);
    }
}

bool cluster_catch_up(Cluster *cluster) {
    Question question = {.cluster = cluster};
    run(&question, ping_all);
    return question.awaited + question.silent == 0;
}

static void order_from_next(Question *question) {
    const Node *node = nodes_reserve(question->cluster, question->rules);
    if (node) {
        nodes_send(
            question->cluster, node->heartbeat.name,
            note_with((Note){.kind = NOTE_CREATE, .key = question->number}, &question->order));
    } else {
        finish(question);
    }
}

static void start_placing(void *question) {
    begin(question, PLACE_TIMEOUT_MS);
    order_from_next(question);
}

bool cluster_place(Cluster *cluster, const Terms *terms, const MatchSetup *setup,
                   const Buffer *start, Listing *placed, Error *error) {
    Question question = {.cluster = cluster, .rules = setup->rules->version, .placed = placed};
    Terms saved_terms = *terms;
    Buffer records = {0};
    record_append_setup(&records, "", 0, setup);
    if (start) {
        record_append(&records, RECORD_START, start->data, start->size);
    }
    Archive archive = archive_saving(&question.order);
    terms_archive(&saved_terms, &archive);
    archive_buffer(&archive, &records);
    note_archive_added(&archive, terms->founder);
    crew_record_archive(&saved_terms.crew, &archive);
    archive_bytes(&archive, saved_terms.ghost, ID_BYTES - 1);
    *placed = (Listing){.exhibition = terms->exhibition};
    run(&question, start_placing);
    buffer_free(&records);
    buffer_free(&question.order);
    return *placed->id ||
           error_set(error, "server_full", "no server has room; try again in a minute");
}

static Session *create_as_ordered(Hub *hub, const Note *note) {
    Terms terms = {0};
    Buffer records = {0};
    Archive archive = note_open(note);
    terms_archive(&terms, &archive);
    archive_buffer(&archive, &records);
    terms.founder = note_archive_added(&archive, 0);
    if (note_has_more(&archive)) {
        crew_record_archive(&terms.crew, &archive);
        archive_bytes(&archive, terms.ghost, ID_BYTES - 1);
    }
    size_t offset = 0;
    Record record = {0};
    bool has_start = record_next_of(&records, &offset, RECORD_START, &record);
    const Buffer start = {.data = (uint8_t *)record.bytes, .size = record.size};
    MatchSetup setup;
    Error error;
    Session *session = !archive.damaged && record_read_setup(&records, &setup, &error)
                           ? session_create(hub, &terms, &setup, has_start ? &start : NULL, &error)
                           : NULL;
    buffer_free(&records);
    return session;
}

static void fill_order(Cluster *cluster, uint64_t from, const Note *note) {
    Session *session = cluster->is_retiring ? NULL : create_as_ordered(cluster->hub, note);
    SessionNames names = session ? session_launch(session) : (SessionNames){0};
    nodes_send(cluster, from,
               (Note){.kind = NOTE_CREATED,
                      .id = names.id,
                      .key = note->key,
                      .body = names.code,
                      .size = session ? CODE_BYTES - 1 : 0});
}

static void take_answer(Question *question, uint64_t from, const Note *note) {
    if (!question->placed) {
        if (--question->awaited == 0) {
            finish(question);
        }
    } else if (*note->id) {
        Archive archive = note_open(note);
        archive_bytes(&archive, question->placed->code, CODE_BYTES - 1);
        text_copy(question->placed->id, ID_BYTES, note->id);
        finish(question);
    } else {
        Heartbeat *full = &nodes_find(question->cluster, from)->heartbeat;
        full->live = full->capacity;
        order_from_next(question);
    }
}

void questions_read_note(Cluster *cluster, uint64_t from, const Note *note) {
    if (note->kind == NOTE_PING) {
        nodes_send(cluster, from, (Note){.kind = NOTE_PONG, .key = note->key});
        return;
    }
    if (note->kind == NOTE_CREATE) {
        fill_order(cluster, from, note);
        return;
    }
    Question *question = NULL;
    LIST_FOREACH(question, &cluster->questions, link) {
        if (question->number == note->key) {
            take_answer(question, from, note);
            return;
        }
    }
}

void questions_tend(Cluster *cluster) {
    for (Question *question = LIST_FIRST(&cluster->questions), *next = NULL; question;
         question = next) {
        next = LIST_NEXT(question, link);
        if (clock_now_ms() >= question->deadline_ms) {
            finish(question);
        }
    }
}
