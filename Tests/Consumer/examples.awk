# Makes one Swift file of the examples in the files that it is given.
# A block of the manual holds declarations. A block in a comment holds statements, and becomes a function.
BEGIN {
    count = split("Endpoints EndpointsURLSession Foundation GitHub Gurunavi HotPepper JSON ModuleKit NYT", modules)
    for (i = 1; i <= count; i++) print "import " modules[i]
    print "#if canImport(FoundationNetworking)\nimport FoundationNetworking\n#endif"
}
{ isComment = sub(/^ *\/\/\/ ?/, "") }
/^```swift$/ {
    if (isComment) print "func example" NR "(transport: any Transport, service: Service) async throws {"
    isInside = 1
    next
}
/^```$/ && isInside {
    if (isComment) print "}"
    isInside = 0
}
isInside
