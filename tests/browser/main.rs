//! The site, built by `assets/web/build` and driven in browsers on loopback by the scripts beside this file.
#![cfg(target_os = "linux")]

#[path = "../desktop/mod.rs"]
mod desktop;

use std::fs;
use std::path::Path;
use std::process::Command;

use desktop::{Desktop, Running};
use tempfile::TempDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const TSC: &str = "node_modules/typescript/bin/tsc --allowJs --checkJs --strict --noEmit --skipLibCheck \
    --target es2022 --module es2022 --lib es2022,dom,dom.iterable --typeRoots site miniquad.d.ts site/main.js site/worker.js";

fn run(folder: &TempDir, command: &mut Command) {
    command.current_dir(folder).env("ARCLAB", env!("CARGO_BIN_EXE_arclab"));
    assert!(command.status().unwrap().success(), "{command:?}");
}

/// A folder with the site, the scripts and their packages.
fn prepared() -> TempDir {
    let (root, folder) = (Path::new(ROOT), tempfile::tempdir().unwrap());
    assert!(root.join("target/web/arclab.wasm").exists(), "run assets/web/build first");
    run(&folder, Command::new("cp").arg("-r").arg(root.join("target/web")).arg("site"));
    run(&folder, Command::new("ln").arg("-s").arg(root.join("target/node/node_modules")));
    let scripts = fs::read_dir(root.join("tests/browser")).unwrap().map(|entry| entry.unwrap().path());
    for file in scripts.chain([root.join("assets/web/miniquad.d.ts")]) {
        fs::copy(&file, folder.path().join(file.file_name().unwrap())).unwrap();
    }
    folder
}

#[test]
#[ignore = "needs Chromium, Node with the packages of .ci/package.json in target/node, and a built site"]
fn the_site_works_in_chromium() {
    let folder = prepared();
    run(&folder, Command::new("node").args(TSC.split_whitespace()));
    run(&folder, Command::new("node").args(["node_modules/eslint/bin/eslint.js", "--max-warnings", "0"]));
    run(&folder, Command::new("timeout").args(["900", "node", "site.test.mjs"]));
}

#[test]
#[ignore = "needs Firefox, WebKitGTK, Xvfb, Openbox, xdotool, xclip, ImageMagick, Node and a built site"]
fn the_site_works_in_firefox_and_webkit() {
    let (folder, desktop) = (prepared(), Desktop::new(&[]));
    // Without a window manager a browser never has the focus.
    let _manager = Running(desktop.command("openbox").spawn().unwrap());
    let mut node = desktop.command("timeout");
    let webkit = format!("/usr/lib/{}-linux-gnu/webkit2gtk-4.1/MiniBrowser", std::env::consts::ARCH);
    node.args(["600", "node", "others.test.mjs"])
        .env("HOME", desktop.home.path())
        .env("MINI_BROWSER", webkit);
    run(&folder, &mut node);
}
