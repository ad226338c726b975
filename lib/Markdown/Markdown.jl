"Text in Markdown, as notebooks that are saved as scripts hold it. It is shown as it was written."
module Markdown

export @md_str

struct MD
    text::String
end

parse(text::AbstractString) = MD(text)

Base.show(io::IO, md::MD) = print(io, md.text)
Base.show(io::IO, ::MIME"text/markdown", md::MD) = print(io, md.text)

macro md_str(text::String)
    return MD(text)
end

end
