import Testing

/// Groups that only a slip of the keyboard keeps apart.
@Suite struct NearKeyTests {
    @Test(arguments: ["count by city", "sum n by n city"], ["PARIS", " Paris "])
    func groupsThatAreSpeltAlikeStayApartWithAWarning(line: String, other: String) async {
        let rows = #"[{"city":"Paris","n":1},{"city":"\#(other)","n":1}]"#
        let run = await VerbBench.run(line + " | count", over: rows)
        #expect(run.out == #"{"count":2}"# && run.said.contains("are two groups"))
        let mended = await VerbBench.run("add city = lower(trim(city)) | \(line) | count", over: rows)
        #expect((mended.out, mended.said) == (#"{"count":1}"#, ""))
    }
}
