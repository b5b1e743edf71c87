#include "store/nats/link.h"

#include "base/memory.h"

#include <pthread.h>
#include <string.h>

// A server that stops answering is left within 3 s, well inside a lease.
enum {
    MAX_URLS = 16,
    CONNECT_TIMEOUT_MS = 2000,
    PING_INTERVAL_MS = 1000,
    MAX_PINGS_OUT = 2,
    RECONNECT_WAIT_MS = 200,
    WRITE_DEADLINE_MS = 2000,
    LIBRARY_CLOSE_MS = 2000
};

static pthread_mutex_t library_lock = PTHREAD_MUTEX_INITIALIZER;
static int library_users;

static void use_library(void) {
    pthread_mutex_lock(&library_lock);
    if (library_users++ == 0) {
        nats_Open(0); // Its locks would otherwise spin, on cores that ticks need.
    }
    pthread_mutex_unlock(&library_lock);
}

static void leave_library(void) {
    pthread_mutex_lock(&library_lock);
    if (--library_users == 0) {
        nats_CloseAndWait(LIBRARY_CLOSE_MS);
    }
    pthread_mutex_unlock(&library_lock);
}

static bool check(natsStatus status, const char *what, Error *error) {
    if (status == NATS_OK) {
        return true;
    }
    // The library's own text ends with the cause, after its source line.
    const char *detail = nats_GetLastError(NULL);
    const char *cause = detail && status != NATS_INVALID_ARG ? strstr(detail, "): ") : NULL;
    return error_set(error, "nats_unreachable", "%s: %s", what,
                     cause ? cause + 3 : natsStatus_GetText(status));
}

static bool set_servers(natsOptions *options, const char *urls, Error *error) {
    char *copy = memory_copy_text(urls);
    const char *servers[MAX_URLS];
    int count = 0;
    bool valid = true;
    char *rest = NULL;
    for (char *url = strtok_r(copy, ", ", &rest); url && valid; url = strtok_r(NULL, ", ", &rest)) {
        bool is_tls = strncmp(url, "tls://", strlen("tls://")) == 0;
        valid = count < MAX_URLS && (is_tls || strncmp(url, "nats://", strlen("nats://")) == 0);
        if (valid) {
            servers[count++] = url;
        }
        if (is_tls) {
            natsOptions_SetSecure(options, true);
        }
    }
    valid = valid && count > 0 && natsOptions_SetServers(options, servers, count) == NATS_OK;
    free(copy);
    return valid || error_set(error, "bad_usage",
                              "--cluster: must be 1 to %d addresses such as nats://HOST:4222 or "
                              "tls://HOST:4222, separated by commas",
                              MAX_URLS);
}

static bool set_security(natsOptions *options, const NatsConfig *config, Error *error) {
    if (!config->certificate_file != !config->key_file) {
        return error_set(error, "bad_usage", "--cluster-cert and --cluster-key go together");
    }
    if (config->ca_file || config->certificate_file) {
        natsOptions_SetSecure(options, true);
    }
    return (!config->credentials_file ||
            check(natsOptions_SetUserCredentialsFromFiles(options, config->credentials_file, NULL),
                  config->credentials_file, error)) &&
           (!config->ca_file ||
            check(natsOptions_LoadCATrustedCertificates(options, config->ca_file), config->ca_file,
                  error)) &&
           (!config->certificate_file ||
            check(natsOptions_LoadCertificatesChain(options, config->certificate_file,
                                                    config->key_file),
                  config->certificate_file, error));
}

natsConnection *link_open(const NatsConfig *config, const char *purpose, Error *error) {
    use_library();
    natsOptions *options = NULL;
    if (natsOptions_Create(&options) != NATS_OK) {
        abort(); // Out of memory.
    }
    natsOptions_SetName(options, purpose);
    natsOptions_SetTimeout(options, CONNECT_TIMEOUT_MS);
    natsOptions_SetPingInterval(options, PING_INTERVAL_MS);
    natsOptions_SetMaxPingsOut(options, MAX_PINGS_OUT);
    natsOptions_SetMaxReconnect(options, -1);
    natsOptions_SetReconnectWait(options, RECONNECT_WAIT_MS);
    natsOptions_SetWriteDeadline(options, WRITE_DEADLINE_MS);
    natsOptions_SetFailRequestsOnDisconnect(options, true);
    natsOptions_SetSendAsap(options, true);
    natsOptions_UseGlobalMessageDelivery(options, true);
    natsConnection *link = NULL;
    bool opened = set_servers(options, config->urls, error) &&
                  set_security(options, config, error) &&
                  check(natsConnection_Connect(&link, options), "could not connect to NATS", error);
    natsOptions_Destroy(options);
    if (!opened) {
        leave_library();
    }
    return link;
}

void link_close(natsConnection *link) {
    if (link) {
        natsConnection_Destroy(link);
        leave_library();
    }
}
