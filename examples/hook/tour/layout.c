// The three records have the game's sizes and offsets, so a hook can pass a pointer into its memory.

#include "lux.h"

// C99 has no static assertion, but refuses an array of negative size.
#define SIZE(type, bytes) typedef char type##_size[sizeof(type) == (bytes) ? 1 : -1]
#define AT(type, field, bytes) typedef char type##_##field[offsetof(type, field) == (bytes) ? 1 : -1]

SIZE(LuxTweenRecord, 0x14);
AT(LuxTweenRecord, palette_id, 0x00);
AT(LuxTweenRecord, frames_left, 0x04);
AT(LuxTweenRecord, value, 0x08);
AT(LuxTweenRecord, target, 0x0C);
AT(LuxTweenRecord, delta, 0x10);

SIZE(LuxSlotRecord, 0x44);
AT(LuxSlotRecord, tag, 0x00);
AT(LuxSlotRecord, velocity_a, 0x04);
AT(LuxSlotRecord, velocity_b, 0x10);
AT(LuxSlotRecord, position_mid, 0x1C);
AT(LuxSlotRecord, direction_unit, 0x28);
AT(LuxSlotRecord, gate_state, 0x34);
AT(LuxSlotRecord, gate_countdown, 0x38);
AT(LuxSlotRecord, hash_next, 0x3C);
AT(LuxSlotRecord, hash_bucket, 0x40);

SIZE(LuxCapsuleRecord, 0x50);
AT(LuxCapsuleRecord, capsule_type, 0x30);
AT(LuxCapsuleRecord, bone_id_a, 0x31);
AT(LuxCapsuleRecord, local_offset_a, 0x34);
AT(LuxCapsuleRecord, bone_id_b, 0x40);
AT(LuxCapsuleRecord, local_offset_b, 0x44);
