//! Runs a script in the real Luau, which Debian does not package: `luau FILE`.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

fn run() -> Result<(), Box<dyn Error>> {
    let path = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: luau FILE")?);
    // `require` looks beside the module that the chunk is named for, which has no extension.
    let name = format!("@{}", std::path::absolute(&path)?.with_extension("").display());
    Ok(mlua::Lua::new().load(path).set_name(name).exec()?)
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
