//! The command that starts the user's text editor.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

/// The editor as the user wrote it, in `VISUAL` or `EDITOR`.
pub fn chosen() -> String {
    let mut set = ["VISUAL", "EDITOR"].iter().filter_map(|name| env::var(name).ok());
    let chosen = set.find(|editor| !editor.trim().is_empty());
    chosen.unwrap_or(if cfg!(windows) { "notepad" } else { "vi" }.into())
}

/// An editor is a program's path, which may hold spaces, or a program with arguments.
pub fn command(editor: &str) -> Result<Command, String> {
    if let Ok(program) = which::which(from_home(editor.trim())) {
        return Ok(Command::new(program));
    }
    let words = words(editor, cfg!(windows));
    let (program, arguments) = words.split_first().ok_or("its quotes do not match")?;
    let mut command = Command::new(which::which(program).map_err(|error| error.to_string())?);
    command.args(arguments);
    Ok(command)
}

/// What opens a file at a line. An editor that is not known is given the file alone.
pub fn arguments(program: &Path, file: &Path, line: Option<usize>) -> Vec<OsString> {
    let (file, name) =
        (OsString::from(file), program.file_stem().unwrap_or_default().to_ascii_lowercase());
    let Some(line) = line else { return vec![file] };
    let mut with_line = file.clone();
    with_line.push(format!(":{line}"));
    match name.to_str().unwrap_or_default() {
        "vi" | "vim" | "nvim" | "gvim" | "mvim" | "nano" | "pico" | "emacs" | "emacsclient"
        | "micro" | "kak" | "joe" | "mg" | "gedit" => vec![format!("+{line}").into(), file],
        "code" | "codium" | "code-insiders" | "cursor" => vec!["--goto".into(), with_line],
        "subl" | "hx" | "helix" | "zed" => vec![with_line],
        "notepad++" => vec![format!("-n{line}").into(), file],
        _ => vec![file],
    }
}

/// On Windows a backslash is part of a path, and escapes nothing.
fn words(editor: &str, is_windows: bool) -> Vec<OsString> {
    let escaped = if is_windows { editor.replace('\\', r"\\") } else { editor.into() };
    shell_words::split(&escaped).unwrap_or_default().iter().map(|word| from_home(word)).collect()
}

fn from_home(word: &str) -> OsString {
    let rest = word.strip_prefix('~').and_then(|rest| rest.strip_prefix(std::path::is_separator));
    env::home_dir().zip(rest).map_or_else(|| word.into(), |(home, rest)| home.join(rest).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_editor_is_told_the_line_in_its_own_way() {
        let at = |program: &str, line| arguments(program.as_ref(), "p.yaml".as_ref(), line);
        assert_eq!(at("/usr/bin/vim", Some(7)), ["+7", "p.yaml"]);
        assert_eq!(at("Code.cmd", Some(7)), ["--goto", "p.yaml:7"]);
        assert_eq!(at("notepad.exe", Some(7)), ["p.yaml"]);
        assert_eq!(at("vim", None), ["p.yaml"]);
    }

    #[test]
    fn an_editor_is_split_as_its_system_would() {
        assert_eq!(words(r"C:\tools\vim.exe -n", true), [r"C:\tools\vim.exe", "-n"]);
        assert_eq!(words(r#""C:\My Apps\code" --wait"#, true), [r"C:\My Apps\code", "--wait"]);
        assert_eq!(words(r"my\ editor -w", false), ["my editor", "-w"]);
        assert_eq!(words("~/bin/ed", false), [env::home_dir().unwrap().join("bin/ed")]);
    }
}
