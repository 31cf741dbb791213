// How far a long job has come, and a way to stop it from another thread.
#pragma once

#include <atomic>
#include <memory>
#include <stop_token>

namespace tw {

// Copies and parts all speak of the same job.
class Progress {
public:
    // A piece of this work, which is `share` of it.
    Progress part(double share) const {
        Progress piece = *this;
        piece.weight_ *= share;
        return piece;
    }
    // Reports that `share` more of this piece is done.
    void advance(double share) const { job_->done += weight_ * share; }

    // Of the whole job, from 0 to 1.
    float fraction() const { return static_cast<float>(job_->done); }

    void cancel() const { job_->stop.request_stop(); }
    bool cancelled() const { return job_->stop.stop_requested(); }
    std::stop_token stop_token() const { return job_->stop.get_token(); }

private:
    struct Job {
        std::atomic<double> done = 0;
        std::stop_source stop;
    };

    std::shared_ptr<Job> job_ = std::make_shared<Job>();
    double weight_ = 1;
};

}  // namespace tw
