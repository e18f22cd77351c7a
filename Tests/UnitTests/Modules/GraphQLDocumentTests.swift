import Testing

@testable import Registry

@Suite struct GraphQLDocumentTests {
    @Test(arguments: [
        ("query($a: String) { l(after: $a) { id } }", "a"),
        ("query($in: ID, $out: ID) { x { y(after: $in) } l(after : $out) }", "out"),
        (#"{ l(q: "after: $no") }"#, nil), ("query($after: ID) { l(after: null) }", nil), ("{ l # after: $no\n }", nil),
    ])
    func theCursorIsWhatTheOutermostListIsGiven(query: String, variable: String?) {
        #expect(GraphQLDocument(query).variable(givenTo: "after") == variable)
    }

    @Test(arguments: [
        ("{ l(last: 5) { m(first: 2) } }", true), ("{ l(first: 5) { m(last: 2) } }", false), ("{ l }", false),
    ])
    func theOutermostListSetsTheDirection(query: String, goesBack: Bool) {
        #expect(GraphQLDocument(query).asksForLast == goesBack)
    }

    @Test(arguments: [("{ mutation }", true), ("query mutation { a }", true), ("query { a } mutation { b }", false)])
    func onlyAMutationWrites(query: String, onlyReads: Bool) { #expect(GraphQLDocument(query).onlyReads == onlyReads) }
}
