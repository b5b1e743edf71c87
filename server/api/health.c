#include "api/routes.h"

static bool say(const Exchange *exchange, const char *status) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "status", status);
    http_respond_json(exchange->request, 200, json);
    return true;
}

bool health_live(const Exchange *exchange, Error *error) {
    (void)error;
    return say(exchange, "alive");
}

bool health_ready(const Exchange *exchange, Error *error) {
    Hub *hub = &exchange->server->hub;
    if (atomic_load(&hub->draining)) {
        return error_set(error, "draining", "the server is draining");
    }
    StoreHealth store = store_health(hub->store);
    if (store.failing) {
        return error_set(error, "store_failing", "matches are not being saved: %s", store.problem);
    }
    return say(exchange, "ready");
}
