// `Day` and `InvalidArgument` are a part of this kit, though lower layers use them too.
@_exported import Text
@_exported import Time
