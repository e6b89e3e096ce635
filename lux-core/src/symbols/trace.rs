//! The trace system page.

super::rows::symbols! { TraceSystem;
    Code {
        0x1408CD940 "ALuxTraceManager::Active_Impl" "Opens the slot of a tag from 1 to 9.";
        0x1408D1420 "ALuxTraceManager::Inactive_Impl" "Closes a tag, or all of them for tag 0.";
        0x1408D0BB0 "ALuxTraceManager::GetTracePosition_Impl"
            [stale().also("ALuxBattleChara::GetTracePosition_Impl")]
            "Always fails on this build. The manager's page gives it to the fighter's class.";
        0x1403F4960 "ALuxBattleManager::GetTracePositionForPlayer" [stale()]
            "Calls GetTracePosition_Impl, so it fails too. The manager's page lists it as usable.";
        0x140C3DA20 "ALuxTraceManager_execActive" "Blueprint's way into Active_Impl.";
        0x140C3FD00 "ALuxTraceManager_execInactive" "Blueprint's way into Inactive_Impl.";
        0x140C3F9B0 "ALuxTraceManager_execGetTracePosition" [stale()]
            "Blueprint's way into GetTracePosition_Impl, which always fails.";
        0x140C41AB0 "ALuxTraceManager_execActivateTrace" "Blueprint's way into ActivateTrace_Impl.";
        0x140C415E0 "ALuxTraceManager_execUpdate" [disputed()]
            "Blueprint's way to store two axis values. Later work finds times in them, not input.";
        0x1408D5D10 "ALuxTraceManager_ActivateTrace_Impl" "Starts a trail, and first creates its component.";
        0x1408C8D60 "ALuxTraceManager_InsertActiveAttackSlot" "Adds a slot, or reuses the tag's own.";
        0x1408D8490 "ALuxTraceManager_UpdateActiveAttackSlotPositions"
            "Refreshes the slots each frame; a good hook for drawing capsules.";
        0x1408D1100 "ALuxTraceManager_ComputeCapsuleAndDirection" "Takes a capsule to world space.";
        0x1408CEB40 "ALuxTraceManager_DispatchHitRequests" "Sends out the traces' queued hit requests.";
        0x1408D5AB0 "ALuxTraceManager_SetSideActive" "Shows or hides a side's trace effects.";
        0x1408D5AD0 "ALuxTraceManager_EffectReg_SetSideActive" "Does that for each registered effect.";
        0x140C0BA90 "Z_Construct_UClass_ALuxTraceManager_Properties" "Registers the three trace functions.";
        0x1408D5FF0 "ULuxTraceComponent_BeginTrace" "Fills the component's trails from a kind's asset.";
        0x1408D8C40 "ULuxTraceComponent_StartTrace" "Switches the component on.";
        0x1408A2660 "BattleMgrSubsystem_LookupOrAllocateMeshActorSlot" "Finds or makes a trail's mesh actor.";
        0x140440FB0 "ALuxCharaActorBase_Constructor" "Constructs a fighter's base class.";
        0x1403AB8D0 "ALuxBattleChara_Constructor" "Constructs a fighter.";
        0x140365140 "LuxMoveVM_CheckRangeOrDistance" "Measures the distance to the opponent.";
        0x14045FC70 "LuxMoveProviderRef_Get" [stale()]
            "Dead on this build, though the manager's page describes it as reading Provider.";
        0x140467FE0 "LuxMoveProviderRef_GetSubProvider" [stale()]
            "Dead on this build, though the manager's page describes it as reading Provider.";
        0x140953780 "Z_Construct_UClass_ALuxBattleMoveCommandPlayer" "Builds the command player's class.";
        0x140462760 "ALuxBattleChara_GetBoneTransformForPose" "Gives a bone's 4 by 4 matrix.";
        0x140898140 "LuxSkeletalBoneIndex_Remap" "Turns a bone id into a skeleton index, or 0xFFFFFFFF.";
        0x140C0CF60 "ULuxTraceDataAsset_RegisterDebugDrawFlags" [stale()]
            "Registers flags that nothing reads.";
        0x142558090 "Z_Construct_UFunction_UKismetSystemLibrary_DrawDebugLine" [stale()]
            "Registers a function that draws nothing in the shipped game.";
    }
    Data {
        0x143E8A418 "g_LuxCmToUEScale" "The float 10, which scales a capsule's offsets.";
        0x14335A7B0 "ELuxTraceKindId_Strings" "Where the enum's names start.";
    }
    "ALuxBattleChara" {
        0x168 "CustomRoot0" "The root component.";
        0x388 "CharaMesh0" "The body's mesh.";
        0x388 "MoveProvider" [stale()] "Older code looks for capsules here, where CharaMesh0 now is.";
        0x390 "WeaponMesh0" [conflict()]
            "The weapon's mesh. The audio page has AudioFlags in its upper half.";
        0x3A8 "TraceComponent" [conflict()] "Draws trails. The page also puts it on the trace manager.";
        0x3B0 "ActiveAttackSlots" [conflict()]
            "The open slots. The page also puts them on the trace manager.";
        0x3F0 "SlotBuckets" [conflict()] "The slots' hash buckets, which may be on the trace manager too.";
        0x3F8 "SlotBucketCount" [conflict()] "How many buckets there are; the same doubt applies.";
        0x448 "TestCollision" "A box component.";
        0x458 "TraceManager" "The fighter's ALuxTraceManager.";
        0x1438 "CachedMoveComponent" [stale()]
            "Empty by the trace page and garbage by the manager's; no pointer either way.";
        0x973E8 "Opponent" "The other fighter.";
        0x568 "sizeof" [size().conflict()] "The actor. All three pages give offsets far past its end.";
    }
    "ULuxBattleMoveProvider" {
        0x30 "CapsuleContainer" [stale()] "The old way to the capsules. The class is not in this build.";
    }
    "ALuxTraceManager" {
        0x388 "TraceDataAsset" "The ULuxTraceDataAsset.";
        0x398 "EffectSlotA" "A particle system.";
        0x3A0 "EffectSlotB" "A second particle system.";
        0x3A8 "TraceComponent" [conflict()] "Draws trails. The page also puts it on the fighter.";
        0x3B0 "ActiveAttackSlots" [conflict()] "The open slots. The page also puts them on the fighter.";
        0x400 "KindIndex" "The trail's ELuxTraceKindId.";
        0x408 "sizeof" [size()] "The actor that drives a fighter's trails.";
    }
    "ULuxTraceComponent" {
        0x444 "LastInputX" [disputed()] "The first value given to Update. Later work: the delta time.";
        0x448 "LastInputY" [disputed()] "The second value given to Update. Later work: a time scale.";
        0x498 "KindIndexCopy" "A copy of the trail's kind.";
        0x4B0 "sizeof" [size()] "The component that draws trails.";
    }
    "ULuxTraceDataAsset" {
        0x50 "DebugDrawFlags" [stale()] "Bits for frames, key frames and velocity, which nothing reads.";
    }
    "FTraceActiveParam" {
        0x00 "AttackTag" "The tag to open.";
        0x04 "Flags" "Affects looks only.";
        0x1C "Tint" "The trail's colour.";
        0x2C "LastCosmeticField" "The last of the fields that affect looks only.";
        0x30 "sizeof" [size()] "What Active takes.";
    }
    "FActiveAttackSlot" {
        0x00 "Tag" "Matched against a capsule's CapsuleType.";
        0x04 "VelocityA" "The hilt's velocity.";
        0x10 "VelocityB" "The tip's velocity.";
        0x1C "PositionMid" "Halfway from hilt to tip.";
        0x28 "DirectionUnit" "The capsule's direction.";
        0x34 "GateStateByte" "Whether the slot was last found valid.";
        0x38 "GateCountdown" "The grace that is left, from six frames.";
        0x3C "HashNextBucket" "The next slot in the chain.";
        0x40 "HashThisBucket" "The slot's own bucket.";
        0x44 "sizeof" [size()] "One open slot.";
    }
    "FLuxCapsule" {
        0x00 "Header" "48 bytes that the position query does not read.";
        0x30 "CapsuleType" "The tag.";
        0x31 "BoneId_A" "The hilt's bone, with two bytes of padding after it.";
        0x34 "LocalOffset_A" "The hilt's offset from that bone.";
        0x40 "BoneId_B" "The tip's bone, with three bytes of padding after it.";
        0x44 "LocalOffset_B" "The tip's offset from that bone.";
        0x50 "sizeof" [size()] "The two ends of a trace.";
    }
    "FLuxCapsuleContainer" {
        0x00 "Header" [unconfirmed()] "48 internal bytes. The container has not been found on this build.";
        0x30 "Data" [unconfirmed()] "Pointers to the capsules, in a container not found on this build.";
        0x38 "Num" [unconfirmed()] "How many there are, in a container not found on this build.";
        0x3C "Max" [unconfirmed()] "How many fit, in a container not found on this build.";
        0x40 "sizeof" [size().unconfirmed()] "The list of capsules, which may be in the command player.";
    }
    "ALuxBattleMoveCommandPlayer" {
        0x390 "ReflectedProperties"
            "The start of PlayData, Request, RequestInfo, PlayState and PlayStateInfo.";
        0x3D0 "ReflectedPropertiesEnd" "The end of the range given for those five.";
    }
}
