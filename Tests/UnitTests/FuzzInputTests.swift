import FuzzTargets
import Platform
import Support
import Testing

/// Replays the fuzzer's seeds and all that it has ever found. A target that fails traps.
@Test(arguments: fuzzTargets.keys.sorted()) func fuzzInputsStayFixed(target: String) throws {
    let inputs = (File(projectRoot) / "Tests/Fuzz/Inputs" / target).children
    #expect(!inputs.isEmpty)
    for input in inputs { fuzzTargets[target]?(try input.data()) }
}
