/// Values that the APIs are known to take. All but the front pages are partial, and serve completion only.
enum Vocabulary {
    static let frontPages: [String] = NYT.FrontPage.allCases.map(\.rawValue)

    static let wireSections: [String] = ["all"] + sections.map { $0.lowercased() }

    static let bookLists: [String] = [
        "combined-print-and-e-book-fiction", "combined-print-and-e-book-nonfiction", "hardcover-fiction",
        "hardcover-nonfiction", "trade-fiction-paperback", "paperback-nonfiction", "advice-how-to-and-miscellaneous",
        "childrens-middle-grade-hardcover", "picture-books", "series-books", "young-adult-hardcover", "audio-fiction",
        "audio-nonfiction", "business-books", "graphic-books-and-manga", "mass-market-monthly",
        "middle-grade-paperback-monthly", "young-adult-paperback-monthly",
    ]

    static let desks: [String] = [
        "Arts&Leisure", "BookReview", "Business", "Climate", "Corrections", "Culture", "Dining", "Español", "Express",
        "Foreign", "Games", "Graphics", "Learning", "Letters", "Magazine", "Metro", "NYTNow", "National", "Obits",
        "OpEd", "Podcasts", "Politics", "RealEstate", "Science", "Styles", "Summary", "SundayBusiness", "TStyle",
        "Travel", "Washington", "Weather", "Weekend", "Well",
    ]

    static let sections: [String] = [
        "Arts", "Books", "Briefing", "Business", "Climate", "Corrections", "En español", "Fashion", "Food", "Gameplay",
        "Guide", "Headway", "Health", "Home Page", "Job Market", "Lens", "Magazine", "Movies", "Multimedia/Photos",
        "New York", "Obituaries", "Opinion", "Parenting", "Podcasts", "Reader Center", "Real Estate", "Science",
        "Smarter Living", "Sports", "Style", "Sunday Review", "T Brand", "T Magazine", "Technology",
        "The Learning Network", "The New York Times Presents", "The Upshot", "The Weekly", "Theater", "Times Insider",
        "Today's Paper", "Travel", "U.S.", "Universal", "Well", "World", "Your Money",
    ]

    static let materials: [String] = [
        "Addendum", "An Analysis", "An Appraisal", "Archives", "Article", "Banner", "Biography", "Birth Notice", "Blog",
        "Brief", "Caption", "Chronology", "Column", "Correction", "Economic Analysis", "Editorial", "Editorial Cartoon",
        "Editors' Note", "First Chapter", "Front Page", "Glossary", "Interactive Feature", "Interactive Graphic",
        "Interview", "Letter", "List", "Marriage Announcement", "Military Analysis", "News", "News Analysis",
        "Newsletter", "Obituary", "Obituary (Obit)", "Op-Ed", "Paid Death Notice", "Postscript", "Premium", "Question",
        "Quote", "Recipe", "Review", "Schedule", "SectionFront", "Series", "Slideshow", "Special Report", "Statistics",
        "Summary", "Text", "Video", "Web Log",
    ]
}
