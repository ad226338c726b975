"Between matrices and tables, as in `CSV.write(path, Tables.table(matrix))`."
module Tables

using ..DataFrames: DataFrame

table(values::AbstractVecOrMat; header=Symbol.("Column", axes(values, 2))) = DataFrame(reshape(Array(values), size(values, 1), :), vec(header))
matrix(table) = Matrix(DataFrame(table))

end
