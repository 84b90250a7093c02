questions: [Is it cool?]
