//! The site, built by `assets/web/build` and driven in Chromium on loopback by `site.test.mjs`.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const TSC: &str = "node_modules/typescript/bin/tsc --allowJs --checkJs --strict --noEmit --skipLibCheck \
    --target es2022 --module es2022 --lib es2022,dom,dom.iterable --typeRoots site miniquad.d.ts site/main.js site/worker.js";

#[test]
#[ignore = "needs Chromium, Node with the packages of .ci/package.json in target/node, and a built site"]
fn the_site_works_in_chromium() {
    let (root, folder) = (Path::new(ROOT), tempfile::tempdir().unwrap());
    assert!(root.join("target/web/arclab.wasm").exists(), "run assets/web/build first");
    let run = |program: &str, arguments: &[&str]| {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&folder).env("ARCLAB", env!("CARGO_BIN_EXE_arclab"));
        assert!(command.status().unwrap().success(), "{program} {arguments:?}");
    };
    run("cp", &["-r", &format!("{ROOT}/target/web"), "site"]);
    run("ln", &["-s", &format!("{ROOT}/target/node/node_modules")]);
    for file in [
        "assets/web/miniquad.d.ts",
        "tests/browser/eslint.config.mjs",
        "tests/browser/site.test.mjs",
        "tests/browser/tab.mjs",
    ] {
        fs::copy(root.join(file), folder.path().join(Path::new(file).file_name().unwrap())).unwrap();
    }
    run("node", &TSC.split_whitespace().collect::<Vec<_>>());
    run("node", &["node_modules/eslint/bin/eslint.js", "--max-warnings", "0"]);
    run("timeout", &["900", "node", "site.test.mjs"]);
}
