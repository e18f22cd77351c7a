import Testing
import Text

@Suite struct NameTests {
    @Test(arguments: [
        ("has_more", "hasmore"), ("hasMore", "hasmore"), ("@odata.nextLink", "odatanextlink"), ("件数2", "2"), ("", ""),
        ("X-Pagination-Total-Count", "xpaginationtotalcount"),
    ])
    func aNameIsComparedByItsLettersAndDigits(name: String, reduced: String) {
        #expect(name.lettersAndDigits == reduced)
    }
}
