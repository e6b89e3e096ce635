//! Times as scripts write them.

/// The frame that `time` means on `frame` of a move, if it is a time at all.
pub fn resolve(time: i16, frame: i16, length: i16) -> Option<i32> {
    let (time, frame, length) = (i32::from(time), i32::from(frame), i32::from(length));
    let base = (time + 0x100) & !0x1FF;
    let origin = match base {
        _ if time < 0x6000 => return Some(time),
        _ if time == 0x7FFF => return Some(frame),
        0x7400 => 0,
        0x7600 => length,
        0x7800 => frame,
        0x7A00 => length - frame,
        0x7C00 => frame + 1,
        _ => return None,
    };
    Some(origin + time - base)
}
