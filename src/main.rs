fn main() -> std::process::ExitCode {
    arclab::cli::main()
}
