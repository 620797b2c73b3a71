# A patch, also for kubectl patch --patch-file. Argo CD runs these scripts without Lua's string and math libraries.
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
data:
  resource.customizations.health.trainer.kubeflow.org_OptimizationJob: |
    local status = obj.status or {}

    -- Another controller, or ours under Trainer's CRD, may state the generation on its conditions alone.
    local function isCurrent(condition)
      return (status.observedGeneration or condition.observedGeneration) == obj.metadata.generation
    end

    local function find(conditionType, value)
      for _, condition in ipairs(status.conditions or {}) do
        if condition.type == conditionType and condition.status == value and isCurrent(condition) then
          return condition
        end
      end
      return nil
    end

    local function explain(condition)
      if (condition.message or "") == "" then
        return condition.reason
      end
      return condition.reason .. ": " .. condition.message
    end

    -- A job that Trainer finished has no progress, and a result without metrics.
    local function report(health, headline)
      local parts = {headline}
      if status.progress then
        table.insert(parts, status.progress .. " trials")
      end
      if status.result then
        local metric = (status.result.metrics or {})[1]
        local value = metric and (metric.name .. "=" .. metric.value .. " in ") or ""
        table.insert(parts, "best " .. value .. status.result.trainJobName)
      end
      local trouble = find("TrialsHealthy", "False")
      if trouble then
        table.insert(parts, explain(trouble))
      end
      return {status = health, message = table.concat(parts, "; ")}
    end

    local failed = find("Failed", "True")
    if failed then
      return report("Degraded", explain(failed))
    end
    local complete = find("Complete", "True")
    if complete then
      return report("Healthy", complete.reason)
    end
    if find("Suspended", "True") then
      return report("Suspended", "Suspended")
    end

    -- Degraded fails a sync, and a refused trial often gets through on a later try, as under a full quota.
    -- The other reasons last until someone acts.
    local blocked = find("Created", "False")
    if blocked then
      return report(blocked.reason == "TrialCreationFailed" and "Progressing" or "Degraded", explain(blocked))
    end

    if status.observedGeneration ~= obj.metadata.generation then
      local controller = obj.spec.managedBy or "the controller"
      return {status = "Progressing", message = "Waiting for " .. controller .. " to report on this spec"}
    end
    if obj.spec.parallelTrials == 0 and status.active == 0 then
      return report("Suspended", "parallelTrials is 0")
    end
    return report("Progressing", "Running")

  resource.customizations.actions.trainer.kubeflow.org_OptimizationJob: |
    discovery.lua: |
      local finished = false
      for _, condition in ipairs((obj.status or {}).conditions or {}) do
        if (condition.type == "Complete" or condition.type == "Failed") and condition.status == "True" then
          finished = true
        end
      end
      local suspended = obj.spec.suspend == true

      -- A finished job can be resumed, since spec.suspend would hold it once a higher budget reopens it.
      return {
        suspend = {disabled = suspended or finished, iconClass = "fa fa-fw fa-pause"},
        resume = {disabled = not suspended, iconClass = "fa fa-fw fa-play"},
      }
    definitions:
      - name: suspend
        action.lua: |
          obj.spec.suspend = true
          return obj
      - name: resume
        action.lua: |
          obj.spec.suspend = false
          return obj
