/// The facts of one topic, from its declaration. `help` prints them, and the reference pages are made from them.
package struct HelpPage: Sendable {
    package struct Section: Sendable {
        package let title: String
        package let items: [(label: String, value: String)]
    }

    package let usage: String
    package var paragraphs: [String] = []
    package var sections: [Section] = []
    package var examples: [String] = []
    package var closing: String?
}
