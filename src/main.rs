#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    arclab::cli::main()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    arclab::run_in_browser();
}
