//! The audio system page.

super::rows::symbols! { AudioSystem;
    Code {
        0x140376B20 "LuxMoveVM_DispatchEffectOp" "Runs a move script's effect opcodes.";
        0x1403693D0 "LuxMoveVM_TriggerAudioPaletteCallback" [disputed()]
            "Starts the palette tween. Later work finds that this ramp turns the fighter instead.";
        0x14038BD60 "LuxMoveVM_TickCharaEventCueScheduler" [disputed()]
            "Advances the cue scheduler. Later work finds that it serves intros and win poses only.";
        0x1403110B0 "LuxAudio_FireSoundCue_ViaVfxDispatcher"
            "Hands a cue to the dispatcher; the place to gate sound in hidden steps.";
        0x140550900 "LuxAudio_PlayCueIdByByte" "Plays a cue from the active sheet.";
        0x1405509A0 "LuxAudio_PlayCueIdByByteThunk" "Plays a cue and drops its handle.";
        0x140547D60 "LuxAudio_GetCriAtomManagerSingleton" "Gives the CRI manager; nearly all audio calls it.";
        0x140547210 "LuxAudio_ResolveCueSheetEntryByKey" "Finds a loaded sheet, under the manager's lock.";
        0x14054F8B0 "LuxAudio_RegisterActiveVoiceInstance" "Starts a voice, with a handle drawn from rand().";
        0x140399B70 "Audio_RandomTick" [unconfirmed()]
            "Draws rand() for the mix. Whether the freeze byte stops it is not known.";
        0x1403C8950 "ALuxBattleChara_SelectAndPlaySound_Ranked"
            "Picks a flavour line from one of three pools.";
        0x1405F2910 "ResolveDramaticVoiceID_FromBattleSetting" "Chooses the battle's dramatic voice persona.";
        0x140161AD0 "RegisterCompiledInClass_ULuxDramaticVoiceDataAsset" "Registers the persona asset class.";
        0x140438980 "LuxBattleChara_SyncAudioActiveState_FromBattleFlags"
            "Applies a fighter's mute bits to its audio component.";
        0x1404265D0 "LuxAudio_ResolveCharaAudioComponentSlot" "Finds a fighter's UAtomComponent.";
        0x141E4F210 "FUN_141E4F210" "Finds the first bound child among a fighter's audio bindings.";
        0x142049490 "FUN_142049490" "Tests whether a UAtomComponent is active.";
        0x140427DF0 "LuxAudio_OnCharaPartUnregister_RecordReplayIfActive"
            "Saves audio state to the replay when a fighter is torn down.";
        0x14089BE30 "FUN_14089BE30" "The map search that every audio table lookup uses.";
        0x140425610 "LuxAudio_LookupVoiceCueIDConvTable" "Gives the table from voice ids to CRI cue ids.";
        0x140422930 "LuxAudio_LookupDramaticVoiceData" "Gives the table of dramatic voice personas.";
        0x140422170 "LuxAudio_LookupVoiceConvTable_Creation" "Gives the voice table of created characters.";
        0x140421740 "LuxAudio_LookupVoiceConvTable_B5NPC" "Gives the voice table of the B5 stage's NPCs.";
        0x1404224A0 "LuxAudio_LookupVoiceConvTable_DV08" "Gives the voice table of dramatic scenario 08.";
        0x140422620 "LuxAudio_LookupVoiceConvTable_DV17" "Gives the voice table of dramatic scenario 17.";
        0x1404227A0 "LuxAudio_LookupVoiceConvTable_DV56" "Gives the voice table of dramatic scenario 56.";
        0x140423F40 "LuxAudio_LookupSoundBusDackingData" "Gives the table of bus ducking.";
        0x1404247B0 "LuxAudio_LookupStageMaterialSoundTable" "Gives the table from ground material to foley.";
        0x140425B80 "LuxAudio_LookupWeaponBankIdTable" "Gives the table of weapon sound banks.";
        0x140425D00 "LuxObject_GetWeaponBankId_BySoulChargeAndBone" "Chooses a weapon's sound bank.";
        0x14042C130 "LuxObject_CreateAsyncLoader_WeaponSoundACB_RegisterAndAppend"
            [also("LuxAudio_CreateAsyncLoader_WeaponSoundACB")] "Builds a weapon bank's path and loads it.";
        0x14042D3D0 "LuxObject_CreateAsyncLoader_StageBGSE_ACB_RegisterAndAppend" "Loads a stage's ambience.";
        0x14040EB40 "LuxActor_InitCharacterVoice_Char060_AudioMaps" [also("LuxAudio_InitVoiceAcbMap_Char060")]
            "Lists the voice banks of character 0x60.";
        0x1409A59D0 "ULuxCeBankManager_StaticClass" "Gives the class of the registry of loaded banks.";
        0x1409A92C0 "ULuxCeBankManager_StaticClass_2" "A second accessor of the same class.";
        0x14038D350 "LuxVoice_AddVoiceItemsForPose" "Makes the cinematic voice items of a pose.";
        0x14038D550 "LuxVoice_GetItemCountForAnimType" "Says whether a pose has 0, 1 or 3 voice items.";
        0x14038BC40 "LuxVoice_EnshutsuHeader_AddVoiceItem" "Adds one voice item to a cinematic.";
        0x14038D650 "LuxVoice_AllocItemRefCountWrapper" "Allocates a voice item's reference count.";
        0x14038C470 "LuxVoice_EnshutsuHeader_VoiceItem_ScalarNewDtor" "Destroys and frees a voice item.";
        0x140174C10 "LuxVoice_RegisterCompiledInScriptStruct_FLuxVoiceTableRawAsset"
            "Registers the raw voice table's struct.";
        0x140176790 "ULuxCreationVoiceEditWindowConfig" "Belongs to the creation mode's voice tuning window.";
        0x1401767C0 "ULuxCreationVoiceTypeSelectWindowConfig" "Belongs to the creation mode's voice picker.";
    }
    Data {
        0x144145E60 "DAT_144145E60" "The flavour pool of a fighter that is not eligible for ranked lines.";
        0x144145E70 "DAT_144145E70" "The flavour pool of a ready round outside ranked matches.";
        0x144145E80 "DAT_144145E80" "The flavour pool of a ready round in a ranked match.";
        0x1441492F0 "DAT_1441492F0" "Guards the one-time creation of the CRI manager.";
        0x1441456F0 "DAT_1441456F0" "Audio_RandomTick draws only while what this points to is above 0.";
        0x14414F080 "DAT_14414F080" "Holds the class of ULuxCeBankManager.";
        0x144150708 "DAT_144150708" "Holds the class of ULuxCreationVoiceEditWindowConfig.";
        0x144150730 "DAT_144150730" "Holds the class of ULuxCreationVoiceTypeSelectWindowConfig.";
        0x143379400 "ELuxBattleDramaticVoiceTriggerType_Strings" "Where the enum's names start.";
        0x14337A130 "ELuxBattleDramaticVoiceTriggerType_StringsEnd" "Where the enum's names end.";
    }
    "ALuxBattleChara" {
        0x20 "WeaponHolder" "Points to the object that holds both weapon descriptors.";
        0x28 "EnshutsuBlob" "The ENST data that cinematic voices are read from.";
        0x23C "SideByte" "The side, as the cue scheduler reads it.";
        0x394 "AudioFlags" [conflict()]
            "The four mute bits. The trace page's WeaponMesh0 covers them; they may be pause types instead.";
        0x95750 "EventCueScheduler" [disputed()]
            "The cue scheduler. Later work finds that it serves intros and win poses only.";
        0x95788 "SecondaryActionStack" [conflict()]
            "Takes the scheduler's entries. The page puts the scheduler's clock at the same place.";
        0x971A8 "PaletteTween" [disputed()]
            "An FLuxAudioPaletteTween. Later work finds the facing ramp here.";
        0x971A8 "dwPaletteId" "The tween's palette.";
        0x971AC "nFramesLeft" "The dilated frames that the tween has left.";
        0x971B0 "flCurrentValue" "The tween's value.";
        0x971B4 "flTargetValue" "Where the tween ends.";
        0x971B8 "flDeltaPerFrame" "What the tween adds each frame.";
        0x971E8 "VisualPaletteController" "Colours; despite its name it has nothing to do with the tween.";
        0x138 "GetAnimSubObject" [vtable()] "Gives the object that holds the audio bindings.";
    }
    "EventCueScheduler" {
        0x38 "Clock" [conflict()] "Gains the dilation each step. It lies where SecondaryActionStack starts.";
        0x70 "Triggers" "The entries to fire.";
    }
    "EventCueEntry" {
        0x28 "Type" "Negative for a sound cue, and otherwise the type of an animation notice.";
    }
    "VfxDispatcher" {
        0x30 "CleanupA" [vtable().disputed()] "Runs when a cue's effect ends. Later work: stops a sound.";
        0x38 "SubmitSoundCue" [vtable().disputed()]
            "Submits a cue. Later work: plays a voice, while slot 0x28 plays a sound.";
        0x40 "CleanupB" [vtable().disputed()] "A second clean-up. Later work: stops a voice.";
        0x70 "ChangeAudioPalette" [vtable()] "Passes the tween's value to the mixer.";
    }
    "CriAtomManager" {
        0x08 "Sheets" "The loaded sheets, by ELuxCueSheetType.";
        0x10 "SheetCount" "How many sheets there are.";
        0x28 "Lock" "Guards the sheets.";
        0xA0 "ActiveSheet" "The sheet that a cue is played from.";
        0xA8 "ActivePlayer" "The player that a cue is played on.";
        0x150 "sizeof" [size()] "The singleton that owns all sheets and voices.";
    }
    "AudioTableEntry" {
        0x08 "Payload" "The table that a lookup by name returns.";
    }
    "AnimSubObject" {
        0x140 "AudioBindings" "The children among which the audio component is.";
    }
    "AudioBinding" {
        0x30 "Bound" "Set on the child that is the audio component.";
    }
    "UAtomComponent" {
        0x500 "Active" "Whether the component is active.";
        0xA08 "SetActive" [vtable()] "Mutes or unmutes one fighter.";
    }
    "WeaponHolder" {
        0x1E0 "MainWeapon" "The first weapon's descriptor.";
        0x1E8 "AltWeapon" "The second weapon's descriptor.";
    }
    "WeaponDescriptor" {
        0x150 "Indirect" "Leads to the bone hash, where the descriptor does not hold it.";
        0x159 "BoneHash" "The byte that picks a bank from the weapon's row.";
    }
    "WeaponDescriptorIndirect" {
        0x28 "BoneHash" "The same byte, reached through WeaponDescriptor::Indirect.";
    }
    "WeaponBankIdRow" {
        0x08 "BankIds" "Four bytes for each bone hash.";
    }
    "VoiceItem" {
        0x20 "sizeof" [size()] "One cinematic line.";
    }
    "VoiceItemRefCount" {
        0x18 "sizeof" [size()] "The reference count around a voice item.";
    }
}
