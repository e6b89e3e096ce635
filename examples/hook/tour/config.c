#include <string.h>

#include "tour.h"

void tour_config(void) {
    LuxTable *table, *snapshot;
    LuxPath *root, *time, *stage, *broken;
    LuxValue value;
    LuxError error;
    int32_t seconds;
    char json[128];
    size_t length;

    OK(lux_table_new("{\"CommonParam\": {\"BattleTime\": 60}}", &table, NULL));
    OK(lux_table_new("{}", &snapshot, NULL));
    OK(lux_path_new("", &root, NULL));
    OK(lux_path_new("CommonParam.BattleTime", &time, NULL));
    OK(lux_path_new("StageSetting.StageCode", &stage, NULL));
    CHECK(lux_path_new("PlayerLeft[", &broken, &error) == LUX_STATUS_BAD_INPUT);
    CHECK(broken == NULL && strstr(error.message, "character") != NULL);

    OK(lux_table_copy(snapshot, table));
    OK(lux_table_set_number(table, time, 14.5, NULL));
    OK(lux_table_set_json(table, stage, "\"STG002\"", NULL));

    OK(lux_table_get_int32(table, time, &seconds));
    CHECK(seconds == 15);
    OK(lux_table_get(table, stage, &value));
    CHECK(value.kind == LUX_NODE_KIND_STRING && value.length == 6 && memcmp(value.text, "STG002", 6) == 0);

    // The snapshot has seen neither write.
    CHECK(lux_table_get(snapshot, stage, &value) == LUX_STATUS_NOT_FOUND);
    OK(lux_table_get_json(snapshot, root, json, sizeof json, &length));
    CHECK(strcmp(json, "{\"CommonParam\":{\"BattleTime\":60}}") == 0);

    lux_path_free(stage);
    lux_path_free(time);
    lux_path_free(root);
    lux_table_free(snapshot);
    lux_table_free(table);
}
