//! The addresses on the battle manager page.

use crate::gates::Gate;

super::rows::symbols! { BattleManager;
    Code {
        0x1402DBC60 "LuxBattle_PerFrameTick" [site_of(Gate::World).also("WorldTickGate")]
            "Runs one battle step.";
        0x1403E1FC0 "ReplayClockAdvanceA" "The first function that advances the replay master clock.";
        0x1403E1FEA "ReplayClockAdvanceA_Inc" [site_of(Gate::ReplayClock).also("ReplayClockGate")]
            "Its increment, 0x2A bytes in.";
        0x1403E2000 "ReplayClockAdvanceB" "The second function that advances the replay master clock.";
        0x1403E2033 "ReplayClockAdvanceB_Inc" [site_of(Gate::ReplayClock).also("ReplayClockGate")]
            "Its increment, 0x33 bytes in.";
        0x140437590 "ALuxBattleManager::Update_Impl" [site_of(Gate::Actor).disputed().also("ActorTickGate")]
            "Site 21b. Ticks the round timer and the axis buffer. Later work finds no round timer in it.";
        0x14030A8C0 "LuxMoveVM_GetTimeDilationScalar" [site_of(Gate::Dilation).also("TimeDilationGate")]
            "Gives a fighter's dilation.";
        0x140936190 "ULuxBattleFunctionLibrary::SetBattlePause" "Pauses as the pause menu does.";
        0x140957D80 "InitializeOnBattleTickWhenPausedDelegateSignature" "Sets up the paused tick's delegate.";
        0x1403F8E70 "LuxBattleManager_RegisterOnTickWhenPaused_Delegates"
            "Binds the six handlers that tick in a pause.";
        0x1403F8A20 "LuxBattleManager_BuildActorDependencyGraph_At28" "Orders the subsystems' ticks.";
        0x140949450 "Z_Construct_UClass_ALuxBattleManager" "Builds the manager's class.";
        0x1403EF7A0 "GetBattleManagerFromWorldContext" "Finds the manager from any object in the world.";
        0x1403EF860 "GetBattleManagerFromWorldContext_Checked" "The checked form of that search.";
        0x140429840 "ALuxBattleManager::PlayMove_Impl" [disputed()]
            "Checks the indices and plays a move. Later work gives it to the command player.";
        0x1404298E0 "ALuxBattleManager::PlayMoveDirect_Impl" [disputed()]
            "Plays a move or stages it. Later work gives it to the command player.";
        0x140434410 "ALuxBattleManager::StopMove_Impl" [disputed()]
            "Stops a move and says so. Later work gives it to the command player.";
        0x1403F9200 "NotifyCharaMoveEnded" "Announces a move's end, with the player counted from 1.";
        0x1403F8370 "ALuxBattleManager_SetMoveState" "Writes the match's move state.";
        0x14059B630 "ALuxBattleManager::ChangeBattleLife" [disputed()]
            "Writes LifeInit and LifeMax. Later work gives it to the launcher.";
        0x14059CCF0 "ALuxBattleManager::ChangeBattleRounds" [disputed()]
            "Writes BattleRule.Rounds. Later work gives it to the launcher.";
        0x14059CEA0 "ALuxBattleManager::ChangeBattleTime" [disputed().also("ChangeBattleTime_Impl")]
            "Writes CommonParam.BattleTime from an enum. Later work gives it to the launcher.";
        0x14059C6F0 "ALuxBattleManager::ChangeBattlePlayerSetting" [disputed()]
            "Replaces or appends a side's row. Later work gives it to the launcher.";
        0x140546600 "ALuxBattleManager_GetMoveProviderPtr" [stale()]
            "Misnamed: it reads ULuxGameInstance+0x140, which holds no pointer on this build.";
        0x1403F00B0 "ALuxBattleChara::GetMoveProvider" [stale()] "Caches and returns that same non-pointer.";
        0x140A55E60 "Z_Construct_UClass_ULuxGameInstance" "Builds the game instance's class.";
        0x140A51870 "ULuxGameInstance_StaticClass" "Registers that class's name and size.";

        0x1405EEB50 "ULuxUIBattleLauncher::Start" "Hands eight sub-tables to the battle.";
        0x140C41C90 "execStart_ULuxUIBattleLauncher" "Blueprint's way into Start, and its only caller.";
        0x140594EB0 "ApplyBattleSettingDataTableToBattleManager" "Gives a started setting to the manager.";
        0x1405B0C60 "ULuxUIBattleLauncher::GetBattleStageCode" "Reads StageSetting.StageCode, or STG001.";
        0x1405ED550 "ULuxUIBattleLauncher::SetSlipOutMode" "Writes BattleRule.SlipOut.";
        0x1405ECC70 "ULuxUIBattleLauncher::SetNoRingOutMode" "Writes BattleRule.NoRingOut.";
        0x1405EC390 "ULuxUIBattleLauncher::SetEndlessMode" "Writes BattleRule.Endless.";
        0x1405EC190 "ULuxUIBattleLauncher::SetDamageUpMode" "Writes BattleRule.DamageUp.";
        0x1405EB7F0 "ULuxUIBattleLauncher::SetBlowUpMode" "Writes BattleRule.BlowUp.";
        0x1405ED170 "ULuxUIBattleLauncher::SetRecordMode" "Writes BattleRecord.";

        0x142ED0AA0 "LuxDataTablePath_Ctor" "Makes an empty path.";
        0x142ED6A80 "LuxDataTablePath_Dtor" "Releases a path's references.";
        0x142EDA150 "LuxDataTablePath_AppendString" "Adds a step by key.";
        0x142EDA300 "LuxDataTablePath_AppendInt" "Adds a step by row.";
        0x142ED0E30 "LuxDataTablePath_AppendFloat" "Makes a number node; it adds no step.";
        0x142ED1370 "LuxDataTablePath_InitAsNull" "Makes the null node.";
        0x142ED9550 "LuxDataTablePath_AssignValue" "Puts a value at a path.";
        0x142F2EE30 "LuxDataTable_Resolve" "Follows a lazy path to its node.";
        0x142ED9000 "LuxDataTable_Commit" [disputed()]
            "Publishes a write. Later work finds that cursors may see a write before it.";
        0x142F4E370 "LuxDataTable_AddFloatRow" "Puts a float under a key.";
        0x1404DC9B0 "LuxDataTable_GetRowCount" "Gives an array's length, or -1.";
        0x142ED0CC0 "LuxDataTableValue_MakeInt" "Makes a node from an integer.";
        0x142ED1630 "LuxDataTableValue_MakeBool" "Makes a node from a boolean.";
        0x142ED1100 "LuxDataTableValue_MakeEnumStringW" "Makes a node from an enum's wide literal.";
        0x1405D6F40 "LuxBattleRule_BuildTrainingModeDataTablePath" [disputed()]
            "Builds the training setting. Later work finds four of its leaves at other paths.";
    }
    Data {
        0x1448462D0 "g_LuxBattle_VMFreezeRecord.bVMFreezeByte" [conflict().also("g_LuxBattle_VMFreezeByte")]
            "Zeroes dilation: for every caller in one passage, and on one path only in another.";
        0x14414D0B0 "DAT_14414D0B0" "Holds the signature of OnBattleTickWhenPaused.";
        0x143D81E88 "PTR_FUN_143D81E88" "The virtual table of every FLuxDataTablePath.";
        0x14337E540 "ELuxBattleRuleType_Strings" "Where the enum's names start.";
        0x14337E6F0 "ELuxBattleRuleType_StringsEnd" "Where the enum's names end.";
    }
}
