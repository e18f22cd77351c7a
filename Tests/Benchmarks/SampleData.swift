import Foundation

/// Made-up data in the shapes and sizes of the real thing.
enum SampleData {
    /// An answer of NYT's Search or Archive. An article takes about 1,900 bytes.
    static func articles(_ count: Int) -> Data {
        var data = Data(#"{"response":{"meta":{"hits":\#(count)},"docs":["#.utf8)
        for number in 0..<count { data += ((number == 0 ? "" : ",") + article(number)).utf8 }
        return data + "]}}".utf8
    }

    /// An OpenAPI description with about as many parameters as Stripe's.
    static func description(operations: Int) -> String {
        let parameters = (0..<9).map {
            #"{"name":"option_\#($0)","in":"query","description":"\#(sentence)","schema":{"type":"string"}}"#
        }
        let paths = (0..<operations).map {
            #""/things\#($0)/{id}":{"get":{"operationId":"getThing\#($0)","description":"\#(sentence)","parameters":[\#(parameters.joined(separator: ","))]}}"#
        }
        return
            #"{"openapi":"3.0.0","servers":[{"url":"https://api.example.com"}],"paths":{\#(paths.joined(separator: ","))}}"#
    }

    private static let sentence =
        "A made-up sentence that is about as long as the ones in a real answer, with one “quoted” word in it"

    private static func article(_ number: Int) -> String {
        let keywords = (1...8).map {
            #"{"name":"Subject","value":"Made-up subject \#((number + $0) % 300)","rank":\#($0)}"#
        }
        let crop =
            #"{"url":"https://example.com/images/2024/04/03/multimedia/\#(number)/made-up-picture-articleLarge.jpg","height":400,"width":600}"#
        return """
            {"abstract":"\(sentence)","byline":{"original":"By Writer \(number % 500)"},"document_type":"article",\
            "headline":{"main":"Made-Up Headline Number \(number) of the Month","kicker":"","print_headline":"Made-Up Headline \(number)"},\
            "_id":"nyt://article/00000000-0000-0000-0000-\(number)","keywords":[\(keywords.joined(separator: ","))],\
            "multimedia":{"caption":"\(sentence)","credit":"Nobody","default":\(crop),"thumbnail":\(crop)},"news_desk":"Desk \(number % 40)",\
            "print_page":"1","print_section":"A","pub_date":"2024-04-\(10 + number * 7 % 20)T\(10 + number % 14):\(10 + number * 13 % 50):00Z",\
            "section_name":"Section \(number % 30)","snippet":"\(sentence)","source":"Made-up sample","subsection_name":"",\
            "type_of_material":"News","uri":"nyt://article/00000000-0000-0000-0000-\(number)",\
            "web_url":"https://example.com/2024/04/03/section/made-up-headline-\(number).html","word_count":\(number * 37 % 3000)}
            """
    }
}
