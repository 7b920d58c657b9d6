"""The steps of `logreg.analyze`, one to a file.

`target` codes the label, and `roles`, `counts`, `terms` and `plan` choose the columns and rows.
`recipe` encodes them, less any `repeats`, and `model` fits. `validation` and `scoring` judge the fit.
`steps`, `effects`, `cautions`, `shapes` and `comparison` interpret it, and `predictions` applies it.
"""
