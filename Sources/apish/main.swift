import Application
import Foundation

exit(
    Application(environment: ProcessInfo.processInfo.environment).main(
        arguments: Array(CommandLine.arguments.dropFirst())))
