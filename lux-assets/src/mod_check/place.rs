//! From where a file lies in a mod to the path that the game would know it by.

use crate::pak::GAME_MOUNT_POINT;

/// The folder that game paths start from, in the game and in a pak.
pub const GAME_ROOT: &str = "SoulcaliburVI/Content/";

/// The folders above a file's game path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Root {
    /// The game's own, or none at all in a folder that is yet to be packed.
    Right,
    /// Folders of the modder's, which must stay out of the pak.
    Outer,
    /// A slip in the game's root, or in a pak any other root.
    Wrong,
}

#[derive(Debug)]
pub struct Place {
    /// Below [`GAME_ROOT`]. Without that it runs from `DLC/` or `Sound/` on, or else it is the whole path.
    pub game_path: String,
    pub root: Root,
}

/// The form in which paths compare: the game ignores letter case.
pub fn key(path: &str) -> String {
    path.to_lowercase()
}

/// `path` without `start`, in any letter case.
pub fn strip_start<'a>(path: &'a str, start: &str) -> Option<&'a str> {
    path.split_at_checked(start.len())
        .filter(|(head, _)| head.eq_ignore_ascii_case(start))
        .map(|(_, rest)| rest)
}

/// The folders of a mount point below [`GAME_MOUNT_POINT`], if it starts there and stays there.
pub fn mounted_folders(mount_point: &str) -> Option<&str> {
    mount_point.strip_prefix(GAME_MOUNT_POINT).filter(|rest| rest.split('/').all(|part| part != ".."))
}

impl Place {
    /// `path` starts below [`GAME_MOUNT_POINT`].
    pub fn in_pak(path: &str) -> Self {
        match strip_start(path, GAME_ROOT) {
            Some(game_path) => Self { game_path: game_path.into(), root: Root::Right },
            None => Self { root: Root::Wrong, ..Self::in_folder(&[], path) },
        }
    }

    /// `above` leads to the given folder, and `path` from there to the file.
    pub fn in_folder(above: &[String], path: &str) -> Self {
        let parts: Vec<&str> = above.iter().map(String::as_str).chain(path.split('/')).collect();
        let is = |index: usize, name: &str| parts[index].eq_ignore_ascii_case(name);
        let folders = 0..parts.len() - 1;
        // A mod's folder may lie deep inside the installed game, so a root above it must end at it.
        let content = folders.skip(above.len().saturating_sub(1)).find(|&index| {
            is(index, "Content") && (index == above.len() || (index > 0 && is(index - 1, "SoulcaliburVI")))
        });
        if let Some(content) = content {
            return Self { game_path: parts[content + 1..].join("/"), root: Root::Right };
        }
        let start = start_of_game_path(&parts, above.len());
        let outer = parts.get(above.len()..start).unwrap_or_default();
        let resembles_root = |folder: &&str| key(folder).contains("calibur") || key(folder) == "contents";
        let root = match outer {
            [] => Root::Right,
            [_, last] if key(last) == "content" => Root::Wrong,
            _ if outer.iter().any(resembles_root) => Root::Wrong,
            _ => Root::Outer,
        };
        Self { game_path: parts[start..].join("/"), root }
    }
}

/// Where a game path starts: at `DLC/` or `Sound/`, or else after a folder named like the root.
///
/// The given folder may itself lie inside `Sound/` or `DLC/`. But the user's own folders may have those
/// names too, so among the first `above` parts they count only as `Sound/_resource` and `DLC/<number>`.
fn start_of_game_path(parts: &[&str], above: usize) -> usize {
    let is = |index: usize, name: &str| parts[index].eq_ignore_ascii_case(name);
    let is_number = |index: usize| parts[index].bytes().all(|byte| byte.is_ascii_digit());
    let sounds = || (0..parts.len() - 1).rev().filter(|&index| is(index, "Sound"));
    let sound =
        sounds().find(|&index| is(index + 1, "_resource")).or_else(|| sounds().find(|&it| it >= above));
    let content = (above..parts.len() - 1).rfind(|&index| is(index, "Content") || is(index, "Contents"));
    sound.map_or(content.map_or(above, |content| content + 1), |sound| {
        sound
            .checked_sub(2)
            .filter(|&dlc| is(dlc, "DLC") && (dlc >= above || is_number(dlc + 1)))
            .unwrap_or(sound)
    })
}
