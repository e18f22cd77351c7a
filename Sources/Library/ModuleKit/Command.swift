import Endpoints
import JSON

/// One thing that a module can do: its parameters, and the function from checked arguments to an endpoint.
public struct Command: Sendable {
    /// Where a command goes, for help and for `commands`.
    public struct Route: Sendable {
        /// The method. The prompt asks before it sends anything but a read.
        public let method: Request.Method
        /// The path, with its variable parts in braces.
        public let path: String
        /// Another address than the module's, if the command needs one.
        public let base: String?

        /// Whether the command only reads, whatever its method.
        package var isDeclaredSafe: Bool = false

        package var isRead: Bool { isDeclaredSafe || method.isRead }

        /// Declares a route.
        public init(_ method: Request.Method, _ path: String, base: String? = nil) {
            self.method = method
            self.path = path
            self.base = base
        }

        /// Declares a GET below the module's address.
        public static func get(_ path: String) -> Route { Route(.get, path) }
    }

    /// Who says which names a command takes.
    package enum Form: Sendable {
        /// Its parameters do.
        case declared
        /// It takes any name, for the query or the body.
        case direct
        /// It takes any name, as a variable.
        case graphQL
    }

    package var form: Form = .declared

    /// One or two words, such as `user` or `search users`.
    public let name: String
    /// One line for lists.
    public let summary: String
    /// What else a user should know, for `help`.
    public let notes: String?
    /// The method and the path.
    public let route: Route
    /// What the command takes. Positional parameters are filled in this order.
    public let parameters: [Parameter]
    /// The columns of its table. With none, every key is a column.
    public let columns: [JSONPath]
    /// Further paths that its rows can have. Like the columns, they are no error on a day when no row has them.
    public let fields: [JSONPath]
    /// Lines of the shell that take the place of a request, with a variable for each parameter.
    package var lines: String?
    /// How to get the next page, if there are pages.
    public let paging: Paging?
    /// Whole lines that `help` shows.
    public let examples: [String]
    /// Makes the endpoint. The service has the module's address, headers and key. May throw ``InvalidArgument``.
    public let endpoint: @Sendable (Arguments, Service) throws -> Endpoint<Page<any Model>>

    /// Declares a command.
    public init<Row: Model>(
        _ name: String, _ summary: String, notes: String? = nil, route: Route, parameters: [Parameter] = [],
        columns: [JSONPath] = [], fields: [JSONPath] = [], paging: Paging? = nil, examples: [String] = [],
        endpoint: @escaping @Sendable (Arguments, Service) throws -> Endpoint<Page<Row>>
    ) {
        self.name = name
        self.summary = summary
        self.notes = notes
        self.route = route
        self.parameters = parameters
        self.columns = columns
        self.fields = fields
        self.paging = paging
        self.examples = examples
        self.endpoint = { try endpoint($0, $1).map { page in page.map { $0 } } }
    }
}
